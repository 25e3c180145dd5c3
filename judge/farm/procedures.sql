-- All that is done to the farm's tables. Each function is called as a single statement, so a process that
-- stalls holds no lock, and each may be repeated by a caller who lost the connection before the reply.

-- Gavel compares versions when it starts. This stops one that was already running when the schema was
-- upgraded, before it can take a job, record a result or read one. A session states its version in the setting
-- gavel.version.
create or replace function gavel.require_version() returns void language plpgsql as $$
begin
  if current_setting('gavel.version', true) is distinct from '2' then
    raise 'the farm now has version 2 of the schema, which this Gavel does not know; use the same Gavel everywhere';
  end if;
end $$;

-- A shared lock is held while a batch lists its files, and an exclusive one while unlisted files are deleted.
create or replace function gavel.files_lock() returns bigint language sql immutable as 'select 7163384699739271026';

create or replace function gavel.open_batch(token_ text, key_ text, name_ text, manifest_ text, files_ text[])
returns bigint language sql as $$
  select gavel.require_version(), pg_advisory_xact_lock_shared(gavel.files_lock());
  insert into gavel.batches (token, key, name, manifest, files) values (token_, key_, name_, manifest_, files_)
  on conflict (token) do update set token = token_ returning id;
$$;

create or replace function gavel.enqueue(batch_ bigint, submissions_ bytea[]) returns void language sql as $$
  with opened as (
    update gavel.batches set size = cardinality(submissions_) where id = batch_ and size is null returning id
  )
  insert into gavel.jobs (batch, place, submission)
  select opened.id, number - 1, submission
  from opened, unnest(submissions_) with ordinality as listed (submission, number) order by number;
  notify gavel_jobs;
$$;

-- Replaces the results at these places of a batch by new jobs.
create or replace function gavel.requeue(batch_ bigint, places_ int[], submissions_ bytea[])
returns void language sql as $$
  with dropped as (delete from gavel.results where batch = batch_ and place = any (places_) returning place)
  insert into gavel.jobs (batch, place, submission)
  select batch_, place, submission
  from dropped join unnest(places_, submissions_) as listed (place, submission) using (place) order by place;
  notify gavel_jobs;
$$;

-- Leases the job that has waited longest. A worker that already runs a job with a failed attempt passes
-- `retries_` false, so that a job which kills workers does not cost the same other job an attempt each time.
-- Just after a restart no lease counts as run out, since nobody could renew it.
create or replace function gavel.claim(worker_ text, lease_ interval, retries_ boolean)
returns table (job bigint, its_ticket int, attempt int, its_batch bigint, its_manifest text, its_submission bytea)
language plpgsql set enable_seqscan = off set enable_bitmapscan = off as $$
begin
  perform gavel.require_version();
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

-- Says that a worker is alive, and renews the leases that it still has. Returns their jobs and tickets.
create or replace function gavel.beat(worker_ text, slots_ int, lease_ interval, jobs_ bigint[], tickets_ int[])
returns table (job bigint, its_ticket int) language sql as $$
  select gavel.require_version();
  insert into gavel.workers values (worker_, slots_, now() + lease_)
  on conflict (name) do update set slots = slots_, alive_until = now() + lease_;
  update gavel.jobs set due = now() + lease_
  where (id, ticket) in (select * from unnest(jobs_, tickets_)) and id = any (jobs_) and worker = worker_
  returning id, ticket;
$$;

-- Records a result, unless the job has since been given to another. Returns whether it did.
create or replace function gavel.finish(job_ bigint, ticket_ int, result_ bytea)
returns boolean language plpgsql set enable_seqscan = off as $$
begin
  perform gavel.require_version();
  with done as (
    delete from gavel.jobs where id = job_ and ticket = ticket_ and worker is not null returning *
  )
  insert into gavel.results select batch, place, worker, result_ from done;
  return found;
end $$;

-- Ends a lease early. With no `trouble_` the job was not to blame, and the attempt does not count.
create or replace function gavel.give_back(job_ bigint, ticket_ int, trouble_ text) returns void language sql as $$
  update gavel.jobs
  set due = now(), worker = null, attempts = attempts - (trouble_ = '')::int,
      trouble = coalesce(nullif(trouble_, ''), trouble)
  where id = job_ and ticket = ticket_ and worker is not null;
  notify gavel_jobs;
$$;

-- Leaves a job to the other workers, since this one lacks something that it needs.
create or replace function gavel.decline(job_ bigint, ticket_ int, trouble_ text) returns void language sql as $$
  update gavel.jobs
  set due = now(), worker = null, attempts = attempts - 1, declined = declined || worker, trouble = trouble_
  where id = job_ and ticket = ticket_ and worker is not null;
  notify gavel_jobs;
$$;

-- Ends the jobs whose last attempt has failed too, and those that all workers have declined. A worker that
-- has only just fallen silent, or been cut off by a restart, may yet come back.
create or replace function gavel.abandon() returns void language sql as $$
  select gavel.require_version();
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

create or replace view gavel.overview as
select id, name, size, created, (select count(*) from gavel.results where batch = id) as finished
from gavel.batches;

-- Deletes these batches or, given none, all that are finished; and then the files that no batch needs.
create or replace function gavel.purge(batches_ bigint[]) returns setof bigint language plpgsql as $$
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
