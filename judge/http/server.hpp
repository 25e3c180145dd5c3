#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// A small HTTP server on the loopback address. It is the module "http", which is loaded on use.
namespace gavel::http {

struct Request {
  std::string method;
  std::string target;
  std::string host;
  std::optional<std::string> origin;
  std::string content_type;
  std::string body;
};

struct Response {
  unsigned status = 200;
  std::string text;
  bool is_last = false;  ///< The server stops when it has sent this.
};

struct Service {
  /// The server takes the first of these that is free. For 0 the system chooses one.
  std::vector<std::uint16_t> ports;
  std::size_t largest_body = 0;
  std::function<void(std::uint16_t port)> on_listening;
  /// It sees a request before its body is read, and may answer it at once.
  std::function<std::optional<Response>(const Request&)> screen;
  std::function<Response(const Request&)> answer;
  /// Answers a request whose body is too large.
  std::function<Response()> answer_too_large;
};

/// What the module exports. It serves on one thread until a response is the last, and returns false at once
/// if no port is free.
extern "C" bool gavel_serve_http(const Service& service);

}  // namespace gavel::http
