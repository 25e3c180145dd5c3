-- The farm's tables. Gavel runs this file and then procedures.sql, as one transaction, on a database that
-- lacks the schema.

create schema gavel;

create table gavel.version (version int not null);
insert into gavel.version values (2);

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
  size int,                    -- null while the client is still sending files
  created timestamptz not null default now(),
  version int not null default 2  -- of its manifest and its key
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
