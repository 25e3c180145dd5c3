// The one file that uses Boost.Beast.

// Boost 1.74's Asio uses std::exchange without including this.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include <array>
#include <chrono>
#include <memory>
#include <utility>

#include "judge/http/server.hpp"

namespace gavel::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

/// With the largest body, these bound the memory and the time that callers can take.
constexpr long kMostConnections = 16;
constexpr std::chrono::seconds kLongestConnection{10};

/// Reads one request and answers it. It lives as long as some operation on it is pending.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(asio::io_context& context, Tcp::socket socket, std::shared_ptr<const Service> service)
      : context_(context), socket_(std::move(socket)), deadline_(context), service_(std::move(service)) {}

  void start() {
    parser_.body_limit(service_->largest_body);
    deadline_.expires_after(kLongestConnection);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode) {
      if (const auto self = weak.lock()) self->socket_.close();
    });
    beast::http::async_read_header(
        socket_, buffer_, parser_,
        [self = shared_from_this()](ErrorCode error, std::size_t) { self->on_header(error); });
  }

 private:
  void on_header(ErrorCode error) {
    if (error) return on_error(error);
    const auto& message = parser_.get();
    request_ = {std::string(message.method_string()), std::string(message.target()),
                std::string(message["Host"]), std::nullopt, std::string(message["Content-Type"])};
    if (message.count("Origin") > 0) request_.origin = std::string(message["Origin"]);
    if (const std::optional<Response> refusal = service_->screen(request_)) return send(*refusal);
    if (parser_.content_length().value_or(0) > service_->largest_body)
      return send(service_->answer_too_large());
    beast::http::async_read(
        socket_, buffer_, parser_,
        [self = shared_from_this()](ErrorCode read, std::size_t) { self->on_body(read); });
  }

  void on_body(ErrorCode error) {
    if (error) return on_error(error);
    request_.body = std::move(parser_.get().body());
    send(service_->answer(request_));
  }

  void on_error(ErrorCode error) {
    send(error == beast::http::error::body_limit ? service_->answer_too_large()
                                                 : Response{400, error.message() + "\n"});
  }

  void send(const Response& response) {
    response_.result(response.status);
    response_.set(beast::http::field::content_type, "text/plain; charset=utf-8");
    response_.keep_alive(false);
    response_.body() = response.text;
    response_.prepare_payload();
    // A response is far smaller than the socket's buffer, so this does not wait.
    ErrorCode ignored;
    beast::http::write(socket_, response_, ignored);
    socket_.shutdown(Tcp::socket::shutdown_send, ignored);
    if (response.is_last) context_.stop();
    discard_the_rest();
  }

  /// Closing a socket that has unread bytes resets the connection, and the caller may then lose the response.
  void discard_the_rest() {
    socket_.async_read_some(asio::buffer(discarded_),
                            [self = shared_from_this()](ErrorCode error, std::size_t) {
                              if (!error) self->discard_the_rest();
                            });
  }

  asio::io_context& context_;
  Tcp::socket socket_;
  asio::steady_timer deadline_;
  std::shared_ptr<const Service> service_;
  beast::flat_buffer buffer_{64 << 10};
  beast::http::request_parser<beast::http::string_body> parser_;
  Request request_;
  beast::http::response<beast::http::string_body> response_;
  std::array<char, 16384> discarded_{};
};

/// Each connection holds the service, so the count of its owners tells how many are open.
void accept_next(asio::io_context& context, Tcp::acceptor& acceptor,
                 const std::shared_ptr<const Service>& service) {
  acceptor.async_accept([&](ErrorCode error, Tcp::socket socket) {
    if (error) throw boost::system::system_error(error, "accepting a connection");
    if (service.use_count() <= kMostConnections)
      std::make_shared<Connection>(context, std::move(socket), service)->start();
    accept_next(context, acceptor, service);
  });
}

}  // namespace

extern "C" bool gavel_serve_http(const Service& service) {
  const auto shared = std::make_shared<const Service>(service);
  asio::io_context context(1);
  for (const std::uint16_t port : service.ports) {
    Tcp::acceptor acceptor(context, Tcp::v4());
    acceptor.set_option(Tcp::acceptor::reuse_address(true));
    ErrorCode taken;
    acceptor.bind({asio::ip::address_v4::loopback(), port}, taken);
    if (!taken) acceptor.listen(Tcp::acceptor::max_listen_connections, taken);
    if (taken) continue;
    service.on_listening(acceptor.local_endpoint().port());
    accept_next(context, acceptor, shared);
    context.run();
    return true;
  }
  return false;
}

}  // namespace gavel::http
