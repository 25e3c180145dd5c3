#include "judge/farm/leases.hpp"

#include <algorithm>

#include "checkers/text.hpp"

namespace gavel::farm {
namespace {

constexpr std::size_t kLongestCause = 2000;
/// A busy worker renews at least this often however long its leases are, and so soon notices a purge.
constexpr Duration kLongestBusyPeriod = std::chrono::seconds(2);

}  // namespace

Leases::Leases(Database& database, const std::string& worker, std::size_t slots, Duration term)
    : database_(database), worker_(printable(worker)), slots_(slots), term_(term) {}

std::string Leases::term_text() const { return std::to_string(seconds(term_)) + " seconds"; }

std::map<Leases::Ticket, Leases::Held> Leases::held() {
  const std::scoped_lock lock(mutex_);
  return held_;
}

void Leases::drop(const Claim& claim) {
  const std::scoped_lock lock(mutex_);
  held_.erase({claim.job, claim.ticket});
}

std::optional<Claim> Leases::claim(const std::function<void()>& on_idle) {
  const std::scoped_lock turn(listening_);
  if (const std::scoped_lock claiming(claiming_); !left_) {
    const bool has_retry = std::ranges::any_of(held(), [](const auto& one) { return one.second.is_retry; });
    const Rows rows = database_.query(
        "select job::text, its_ticket::text, attempt::text, its_batch::text, its_manifest, its_submission "
        "from gavel.claim($1, $2, $3)",
        {worker_, term_text(), has_retry ? "false" : "true"});
    if (!rows.empty()) {
      const Words& row = rows[0];
      Claim claim{row[0], row[1], row[2] != "1", row[3], row[4], row[5]};
      const std::scoped_lock lock(mutex_);
      Held& lease = held_[{claim.job, claim.ticket}];
      lease.is_retry = claim.is_retry;
      claim.stop = lease.stop.get_token();
      return claim;
    }
  }
  on_idle();
  // Nobody is notified when a lease runs out, so the wait is short.
  database_.await_jobs(period());
  return std::nullopt;
}

void Leases::limit(const Claim& claim, Duration time) {
  const std::scoped_lock lock(mutex_);
  held_.at({claim.job, claim.ticket}).until = Clock::now() + time;
}

bool Leases::finish(const Claim& claim, const std::string& result) {
  const Rows rows =
      database_.query("select gavel.finish($1, $2, $3)::text", {claim.job, claim.ticket, Binary{result}});
  return rows[0][0] == "true";
}

void Leases::decline(const Claim& claim, const std::string& cause) {
  drop(claim);
  database_.query("select gavel.decline($1, $2, $3)",
                  {claim.job, claim.ticket, printable(cause, kLongestCause)});
}

void Leases::give_back(const Claim& claim, const std::string& cause) {
  drop(claim);
  database_.query("select gavel.give_back($1, $2, $3)",
                  {claim.job, claim.ticket, printable(cause, kLongestCause)});
}

void Leases::renew() {
  renewed_ = Clock::now();
  std::map<Ticket, Held> lost = held();
  Words jobs;
  Words tickets;
  for (const auto& [ticket, lease] : lost) {
    if (Clock::now() > lease.until) continue;
    jobs.push_back(ticket.first);
    tickets.push_back(ticket.second);
  }
  for (const Words& row :
       database_.query("select job::text, its_ticket::text from gavel.beat($1, $2, $3, $4, $5)",
                       {worker_, std::to_string(slots_), term_text(), array_of(jobs), array_of(tickets)})) {
    lost.erase({row[0], row[1]});
  }
  for (auto& [ticket, lease] : lost) lease.stop.request_stop();
}

void Leases::renew_if_due() {
  if (since(renewed_) >= (held().empty() ? period() : std::min(period(), kLongestBusyPeriod))) renew();
}

void Leases::leave() {
  const std::scoped_lock claiming(claiming_);
  left_ = true;
  for (auto& [ticket, lease] : held()) {
    lease.stop.request_stop();
    database_.query("select gavel.give_back($1, $2, '')", {ticket.first, ticket.second});
  }
  database_.query("delete from gavel.workers where name = $1", {worker_});
}

}  // namespace gavel::farm
