#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "judge/system/descriptor.hpp"
#include "tests/support/workspace.hpp"

/// Writing jobs for `gavel batch`, and reading its results.
namespace gavel::test {

inline std::string as_json_string(const std::string& text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') json += '\\';
    json += c == '\n' ? 'n' : c;
  }
  return json + "\"";
}

/// `rest` is the JSON of the job's other members.
inline std::string job_line(const std::string& source, const std::string& rest,
                            const std::string& language = "python") {
  return R"({"language": ")" + language + R"(", "source": )" + as_json_string(source) + ", " + rest + "}\n";
}

/// The member `tests`, with one for each input and output.
inline std::string inline_tests(const std::vector<std::pair<std::string, std::string>>& tests) {
  std::string list;
  for (const auto& [input, output] : tests) {
    list += list.empty() ? "" : ", ";
    list += R"({"input": )" + as_json_string(input) + R"(, "output": )" + as_json_string(output) + "}";
  }
  return R"("tests": [)" + list + "]";
}

/// The results, in the order of their jobs.
inline std::vector<Value> job_results(const std::string& output) {
  std::vector<Value> results;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line) && !lines.eof();) results.emplace_back(line);
  std::sort(results.begin(), results.end(),
            [](const Value& a, const Value& b) { return a["line"].number() < b["line"].number(); });
  return results;
}

inline std::string job_verdicts(const std::vector<Value>& results) {
  std::string verdicts;
  for (const Value& result : results) verdicts += (verdicts.empty() ? "" : " ") + result["verdict"].text();
  return verdicts;
}

/// A client that sends one job through a named pipe, and waits for its result.
class JobClient {
 public:
  /// `start` starts `gavel batch` on the pipe.
  template <typename Start>
  JobClient(const fs::path& pipe, Start start) {
    checked(::mkfifo(pipe.c_str(), 0666), "mkfifo");
    pipe_ = Descriptor(checked(::open(pipe.c_str(), O_RDWR | O_CLOEXEC), "open"));
    gavel = start();
  }
  ~JobClient() {
    pipe_ = {};
    gavel.wait();
  }

  Value ask(const std::string& job) {
    pipe_.write_all(job, "writing a job");
    for (int waits = 0; waits < 60'000; ++waits) {
      std::ifstream file(gavel.out);
      const std::vector<Value> results = job_results({std::istreambuf_iterator<char>(file), {}});
      if (results.size() > answered_) return results[answered_++];
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    throw std::runtime_error("no result came");
  }

  Running gavel;

 private:
  Descriptor pipe_;
  std::size_t answered_ = 0;
};

}  // namespace gavel::test
