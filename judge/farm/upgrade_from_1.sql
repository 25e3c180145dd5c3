-- Brings a database from version 1 to version 2. Gavel runs this file and then procedures.sql, as one
-- transaction. The stored records stay as they are; version1.hpp reads them.

-- If another Gavel is upgrading the database too, the second one fails here and finds the work done.
lock table gavel.version, gavel.batches, gavel.jobs;
alter table gavel.batches add version int not null default 1;
alter table gavel.batches alter version set default 2;
update gavel.version set version = 2;

-- The workers of version 1 can no longer finish a job. Their leases end now and do not count as attempts.
update gavel.jobs set due = least(due, now()), worker = null, ticket = ticket + 1, attempts = attempts - 1
where worker is not null;
update gavel.jobs set declined = '{}' where declined <> '{}';
delete from gavel.workers;

-- It gains a result, which `create or replace` cannot add.
drop function gavel.beat;
