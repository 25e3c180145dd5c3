#pragma once

#include <poll.h>

#include <optional>
#include <utility>
#include <vector>

#include "judge/run/completion.hpp"
#include "judge/run/runner.hpp"
#include "judge/run/supervisor_link.hpp"

namespace gavel {

/// One of several programs that run at the same time and talk to each other.
struct Side {
  Side(Runner& runner, const RunRequest& request) : request(request), link(runner.lease(request.command)) {}

  /// `more` follow the request's attachments.
  void start(Descriptor in, Descriptor out, std::vector<Descriptor> more = {}) const {
    std::vector<Descriptor> descriptors;
    descriptors.push_back(std::move(in));
    descriptors.push_back(std::move(out));
    for (const Blob& attachment : request.attachments) descriptors.push_back(attachment.sealed_copy());
    for (Descriptor& descriptor : more) descriptors.push_back(std::move(descriptor));
    link->start(request, descriptors);
  }

  pollfd awaited_event() const { return {result ? -1 : link->finished(), POLLIN, 0}; }

  void finish() {
    result = link->finish();
    if (output) result->output = Blob::of(output);
    complete(request, *link, *result);
  }

  void stop() {
    if (result) return;
    link->stop();
    finish();
  }

  bool failed() const { return result && !result->succeeded(); }

  const RunRequest& request;
  Runner::Lease link;
  Descriptor output;  ///< Its standard output, if that is a file and not a pipe.
  std::optional<RunResult> result;
};

}  // namespace gavel
