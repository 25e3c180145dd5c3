#include "judge/workflows/contestant/listen.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <system_error>

#include "checkers/text.hpp"
#include "checkers/word_list.hpp"
#include "judge/http/server.hpp"
#include "judge/system/module.hpp"

namespace gavel {
namespace {

/// The extension sends to all of these. CP Editor's and CPH's come last, so that both can run beside Gavel.
constexpr std::array<std::uint16_t, 7> kCompanionPorts{10043, 10042, 6174, 4244, 1327, 10045, 27121};

/// A header's value up to `end`, in lower case.
std::string header_word(const std::string& value, const char* end) {
  std::string word = value.substr(0, value.find_first_of(end));
  std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::tolower(c); });
  return word;
}

/// Any web page can make the browser send a request to this machine. But it cannot hide its origin or choose
/// the host's name, and it can send JSON only if the server first agrees, which this one never does.
std::optional<http::Response> refusal_of(const http::Request& request) {
  if (request.origin && !is_one_of(header_word(*request.origin, ":"),
                                   {"chrome-extension", "moz-extension", "safari-web-extension"}))
    return {{403, "it comes from the web page " + printable(*request.origin, 100)}};
  if (!is_one_of(header_word(request.host, ":"), {"localhost", "127.0.0.1"}))
    return {{403, "it is meant for the host '" + printable(request.host, 100) + "'"}};
  if (request.method != "POST" || request.target != "/") return {{405, "it is not a POST to /"}};
  if (header_word(request.content_type, "; ") != "application/json")
    return {{415, "its Content-Type is not application/json"}};
  return std::nullopt;
}

class ProblemReceiver {
 public:
  explicit ProblemReceiver(const ListenOptions& options) : options_(options) {}

  bool saved_all() const { return saved_all_; }

  http::Response refuse(http::Response response) const {
    options_.on_refused(response.text);
    response.text = "Refused: " + response.text + "\n";
    return response;
  }

  http::Response take(const http::Request& request) {
    companion::Message message;
    try {
      message = companion::parse_message(request.body, {});
    } catch (const UserError& error) {
      return refuse({400, error.what()});
    }
    received_ = message.batch == batch_ ? received_ + 1 : 1;
    batch_ = message.batch;
    const bool is_last = options_.once && received_ >= message.batch_size;
    std::optional<SavedProblem> saved;
    try {
      saved = save_problem(message);
    } catch (const std::system_error& error) {
      saved_all_ = false;
      return refuse({500, error.what(), is_last});
    }
    options_.on_saved(*saved);
    return {200, "Saved\n", is_last};
  }

 private:
  const ListenOptions& options_;
  std::string batch_;
  std::size_t received_ = 0;  ///< The problems of that batch so far.
  bool saved_all_ = true;
};

}  // namespace

bool listen_for_problems(const ListenOptions& options) {
  ProblemReceiver receiver(options);
  http::Service service{
      .ports = {kCompanionPorts.begin(), kCompanionPorts.end()},
      .largest_body = companion::kLargestMessage.count,
      .on_listening = options.on_listening,
      .screen =
          [&](const http::Request& request) {
            const std::optional<http::Response> refusal = refusal_of(request);
            return refusal ? std::optional(receiver.refuse(*refusal)) : std::nullopt;
          },
      .answer = [&](const http::Request& request) { return receiver.take(request); },
      .answer_too_large =
          [&] {
            return receiver.refuse({413, "it is larger than " + to_text(companion::kLargestMessage)});
          }};
  if (options.port) service.ports = {*options.port};
  if (module_function<decltype(http::gavel_serve_http)>("http", "gavel_serve_http")(service))
    return receiver.saved_all();
  throw UserError({},
                  options.port ? "port " + std::to_string(*options.port) + " is not free"
                               : "none of the extension's ports is free",
                  "give --port with another, and add that to the custom ports in the extension's options");
}

}  // namespace gavel
