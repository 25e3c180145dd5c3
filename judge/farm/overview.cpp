#include "judge/farm/overview.hpp"

namespace gavel::farm {

Overview overview(Database& database) {
  Overview found;
  database.query("select gavel.abandon()");
  for (const auto& row : database.query(
           "select id::text, name, to_char(created, 'YYYY-MM-DD HH24:MI TZ'), coalesce(size, 0)::text, "
           "finished::text from gavel.overview o order by o.id")) {
    found.batches.push_back({std::stoull(row[0]), row[1], row[2], std::stoull(row[3]), std::stoull(row[4])});
  }
  for (const auto& row : database.query(
           "select name, slots::text, count(id)::text from gavel.workers left join gavel.jobs "
           "on worker = name and due > now() where alive_until > now() group by name order by name")) {
    found.workers.push_back({row[0], std::stoull(row[1]), std::stoull(row[2])});
  }
  return found;
}

std::size_t purge(Database& database, const Words& batches) {
  return database.query("select gavel.purge($1)::text", {array_of(batches)}).size();
}

}  // namespace gavel::farm
