-- The farm's tables and all that is done to them. Gavel runs this, as one transaction, on a database that
-- lacks it. Each function is called as a single statement, so a process that stalls holds no lock, and each
-- may be repeated by a caller who lost the connection before the reply.

create schema gavel;

create table gavel.version (version int not null);
insert into gavel.version values (1);

-- Files, by their SHA-256. The last chunk of each is shorter than the others.
create table gavel.chunks (
  hash text collate "C",
  number int,
  bytes bytea not null,
  primary key (hash, number)
);
alter table gavel.chunks alter bytes set storage external;

create table gavel.batches (
  id bigint generated always as identity primary key,
  token text not null unique,  -- made up by the client, so that a repeated call opens no second batch
  key text not null,           -- the same for batches that ask the same
  name text not null,
  manifest text not null,      -- the hash of what all its jobs share
  files text[] not null,
  size int,                    -- null while the files are on their way
  created timestamptz not null default now()
);

-- A job is in `jobs` or in `results`, and moves in one transaction.
create table gavel.jobs (
  id bigint generated always as identity primary key,
  batch bigint not null references gavel.batches on delete cascade,
  place int not null,
  submission bytea not null,
  due timestamptz not null default now(),  -- when it was queued, or when its lease runs out
  ticket int not null default 0,           -- goes up at each claim; only the newest counts
  attempts int not null default 0,
  declined text[] not null default '{}',   -- the workers that cannot judge it
  worker text,                             -- null unless it is leased
  trouble text                             -- how the last attempt went wrong, if that is known
) with (autovacuum_vacuum_scale_factor = 0.02);

create table gavel.results (
  batch bigint references gavel.batches on delete cascade,
  place int,
  worker text not null,
  result bytea,
  failure text,  -- why there is no result
  primary key (batch, place)
);

create table gavel.workers (
  name text primary key,
  slots int not null,
  alive_until timestamptz not null
);

create function gavel.most_attempts() returns int language sql immutable as 'select 4';

create index on gavel.jobs (due, id) where attempts < gavel.most_attempts();
create index on gavel.jobs (batch) where attempts >= gavel.most_attempts() or declined <> '{}';

-- Held shared while a batch lays claim to files, and alone while unclaimed ones are deleted.
create function gavel.files_lock() returns bigint language sql immutable as 'select 7163384699739271026';

create function gavel.open_batch(token_ text, key_ text, name_ text, manifest_ text, files_ text[])
returns bigint language sql as $$
  select pg_advisory_xact_lock_shared(gavel.files_lock());
  insert into gavel.batches (token, key, name, manifest, files) values (token_, key_, name_, manifest_, files_)
  on conflict (token) do update set token = token_ returning id;
$$;

create function gavel.enqueue(batch_ bigint, submissions_ bytea[]) returns void language sql as $$
  with opened as (
    update gavel.batches set size = cardinality(submissions_) where id = batch_ and size is null returning id
  )
  insert into gavel.jobs (batch, place, submission)
  select opened.id, number - 1, submission
  from opened, unnest(submissions_) with ordinality as listed (submission, number) order by number;
  notify gavel_jobs;
$$;

-- Leases the job that has waited longest. A worker that already runs a job with a failed attempt passes
-- `retries_` false, so that a job which kills workers does not take the same bystander down each time.
-- Just after a restart no lease counts as run out, since nobody could renew it.
create function gavel.claim(worker_ text, lease_ interval, retries_ boolean)
returns table (job bigint, its_ticket int, attempt int, its_batch bigint, its_manifest text, its_submission bytea)
language plpgsql set enable_seqscan = off set enable_bitmapscan = off as $$
begin
  -- A claim that is lost in a crash only makes the job run again, so it need not wait for the disk.
  set local synchronous_commit = off;
  return query
  update gavel.jobs set due = now() + lease_, ticket = ticket + 1, attempts = attempts + 1, worker = worker_
  where id = (
    select id from gavel.jobs
    where due <= now() and attempts < gavel.most_attempts() and (retries_ or attempts = 0)
      and worker_ <> all (declined) and (worker is null or now() > pg_postmaster_start_time() + lease_)
    order by due, id limit 1 for update skip locked
  )
  returning id, ticket, attempts, batch, (select manifest from gavel.batches b where b.id = batch), submission;
end $$;

-- Says that a worker is alive, and renews the leases that it still has.
create function gavel.beat(worker_ text, slots_ int, lease_ interval, jobs_ bigint[], tickets_ int[])
returns void language sql as $$
  insert into gavel.workers values (worker_, slots_, now() + lease_)
  on conflict (name) do update set slots = slots_, alive_until = now() + lease_;
  update gavel.jobs set due = now() + lease_
  where (id, ticket) in (select * from unnest(jobs_, tickets_)) and id = any (jobs_) and worker = worker_;
$$;

-- Records a result, unless the job has since been given to another. Returns whether it did.
create function gavel.finish(job_ bigint, ticket_ int, result_ bytea)
returns boolean language plpgsql set enable_seqscan = off as $$
begin
  with done as (
    delete from gavel.jobs where id = job_ and ticket = ticket_ and worker is not null returning *
  )
  insert into gavel.results select batch, place, worker, result_ from done;
  return found;
end $$;

-- Ends a lease early. With no `trouble_` the job was not to blame, and the attempt does not count.
create function gavel.give_back(job_ bigint, ticket_ int, trouble_ text) returns void language sql as $$
  update gavel.jobs
  set due = now(), worker = null, attempts = attempts - (trouble_ = '')::int,
      trouble = coalesce(nullif(trouble_, ''), trouble)
  where id = job_ and ticket = ticket_ and worker is not null;
  notify gavel_jobs;
$$;

-- Leaves a job to the other workers, since this one lacks something that it needs.
create function gavel.decline(job_ bigint, ticket_ int, trouble_ text) returns void language sql as $$
  update gavel.jobs
  set due = now(), worker = null, attempts = attempts - 1, declined = declined || worker, trouble = trouble_
  where id = job_ and ticket = ticket_ and worker is not null;
  notify gavel_jobs;
$$;

-- Ends the jobs whose last attempt has failed too, and those that all workers have declined. A worker that
-- has only just fallen silent, or been cut off by a restart, may yet come back.
create function gavel.abandon() returns void language sql as $$
  with present as (
    select coalesce(array_agg(name), '{}') as names from gavel.workers
    where greatest(alive_until, pg_postmaster_start_time()) > now() - interval '30 seconds'
  ), lost as (
    delete from gavel.jobs where id in (
      select id from gavel.jobs
      where due <= now()
        and (attempts >= gavel.most_attempts() or (declined <> '{}' and declined @> (select names from present)))
      for update skip locked
    ) returning *
  )
  insert into gavel.results
  select batch, place, coalesce(worker, ''), null,
         case when attempts < gavel.most_attempts() then 'no worker can judge it; ' || trouble
         else format('it was given up after %s attempts; in the last, %s', attempts,
                     coalesce('the worker ' || worker || ' died or stalled', trouble)) end
  from lost;
$$;

create view gavel.overview as
select id, name, size, created, (select count(*) from gavel.results where batch = id) as finished
from gavel.batches;

-- Deletes these batches or, given none, all that are finished; and then the files that no batch needs.
create function gavel.purge(batches_ bigint[]) returns setof bigint language plpgsql as $$
begin
  perform pg_advisory_xact_lock(gavel.files_lock()), gavel.abandon();
  return query
  delete from gavel.batches
  where id = any (batches_) or (batches_ = '{}' and id in (select id from gavel.overview where finished = size))
  returning id;
  delete from gavel.chunks
  where not exists (select from (select unnest(files) as file from gavel.batches) needed where file = hash);
  delete from gavel.workers where alive_until < now();
end $$;
