#include "judge/search/compare/background_build.hpp"

namespace gavel {

BackgroundBuild::BackgroundBuild(const ProgramBuilder& builder, const BuildPlan& original, Language language,
                                 Duration delay)
    : language_(std::move(language)),
      thread_([this, &builder, &original, delay](const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        awaited_.wait_for(lock, stop, delay, [&] { return is_awaited_; });
        lock.unlock();
        if (!stop.stop_requested()) build(builder, original, stop);
        built_ = true;
        built_.notify_all();
      }) {}

void BackgroundBuild::build(const ProgramBuilder& builder, const BuildPlan& original,
                            const std::stop_token& stop) {
  try {
    program_ = builder.compile(
        plan_.emplace(builder.plan(original.path, language_, original.files, original.standard)), stop);
  } catch (const std::exception& error) {
    program_.errors = error.what();
  }
}

const Program* BackgroundBuild::wait() {
  std::unique_lock lock(mutex_);
  is_awaited_ = true;
  lock.unlock();
  awaited_.notify_all();
  built_.wait(false);
  return ready();
}

}  // namespace gavel
