#include "judge/run/process.hpp"

#include <boost/version.hpp>
#include <sys/socket.h>

#include <array>
#include <csignal>

#if BOOST_VERSION >= 108600
#include <boost/process/v1.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/start_dir.hpp>
#endif

namespace gavel {

#if BOOST_VERSION >= 108600
namespace bp = boost::process::v1;
#else
namespace bp = boost::process;
#endif

struct ChildProcess::Process {
  bp::child child;
};

ChildProcess::ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments) {
  if (!std::filesystem::exists(program)) {
    throw std::runtime_error(program.string() + " is missing; build or install Gavel again");
  }
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  process_ = std::make_unique<Process>(
      Process{bp::child(bp::exe = program.string(), bp::args = arguments,
                        bp::posix::fd.bind(STDIN_FILENO, theirs.get()), bp::std_out > bp::null)});
}

ChildProcess::~ChildProcess() {
  dismiss();
  std::error_code ignored;
  process_->child.wait(ignored);
}

std::optional<std::string> ask_tool(const std::filesystem::path& tool,
                                    const std::vector<std::string>& arguments) {
  bp::ipstream output;
  std::error_code error;
  bp::child child(bp::exe = tool.string(), bp::args = arguments, bp::start_dir = "/", (bp::std_in < bp::null),
                  (bp::std_out > output), (bp::std_err > bp::null), error);
  if (error) return std::nullopt;
  std::string line;
  std::getline(output, line);
  child.wait(error);
  if (error || child.exit_code() != 0) return std::nullopt;
  return line;
}

int run_on_terminal(const std::filesystem::path& tool, const std::vector<std::string>& arguments,
                    const std::filesystem::path& folder) {
  bp::child child(bp::exe = tool.string(), bp::args = arguments, bp::start_dir = folder.string());
  const auto usual = std::signal(SIGINT, SIG_IGN);
  std::error_code error;
  child.wait(error);
  std::signal(SIGINT, usual);
  return error ? -1 : child.exit_code();
}

}  // namespace gavel
