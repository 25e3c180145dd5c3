#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/field_parser.hpp"

namespace gavel::input {

/// Reads the statements that have a rule over all their rows, such as a tree or a graph.
class StructureParser : public FieldParser {
 public:
  using FieldParser::FieldParser;

 protected:
  /// Reads items up to the end of the statement. `begun` says that the line has something on it already.
  virtual void line(bool in_line, bool begun) = 0;

  void graph(bool tree) {
    const std::size_t start = scanner_->here();
    const std::string name = new_name();
    const std::string form =
        "write " + name + (tree ? "[n], with n vertices" : "[n, m], with n vertices and m edges");
    Graph graph;
    scanner_->expect("[", form);
    graph.vertices = whole();
    if (!tree) scanner_->expect(",", form);
    const Expr* edges = tree ? pool_.plus(graph.vertices, -1) : whole();
    scanner_->expect("]", form);
    graph.tree = graph.options.connected = graph.options.acyclic = tree;
    graph.options.self_loops = graph.options.multi_edges = !tree;
    while (!scanner_->peek_name().empty()) graph_modifier(graph);
    if (scanner_->sees("0") || scanner_->sees("{"))
      scanner_->expected("',' or the end of the statement",
                         scanner_->sees("0") ? "write 'from 0'" : kEdgeFieldHint);
    if (graph.ordered && graph.options.rooted)
      scanner_->fail_at(start, "a tree cannot be both rooted and ordered", "use 'parents'");

    if ((graph.cycle || graph.strong) && (graph.options.acyclic || graph.options.bipartite))
      scanner_->fail_at(start, "a cycle or a strongly connected graph cannot be acyclic or bipartite");
    if (graph.options.connected && !tree) builder_.imply_at_least(edges, pool_.plus(graph.vertices, -1));
    Node& edge = builder_.make<Node>(start, name, NodeKind::kEdge);
    declare(name, &edge);
    Loop& loop = open_loop(start, name, pool_.constant(1), edges);
    graph.from = &vertex(graph, start, name + ".u");
    graph.to = &vertex(graph, start, name + ".v");
    loop.graph = graph;
    builder_.append(edge);
    if (scanner_->accept(",")) line(true, true);
    builder_.end_line(start);
    close_rows(loop, "edges");
  }

  void close_rows(const Loop& loop, const std::string& rows) {
    builder_.close();
    for (auto& entry : postponed_) {
      if (entry.first == &loop)
        scanner_->fail_at(entry.second, "a condition on all the " + rows + " needs a statement of its own");
    }
  }

  /// Reads `points`, `polygon` or `intervals`. Within a line, all the rows continue it.
  void geometry(const std::string& type, bool in_line) {
    const std::size_t start = scanner_->here();
    const std::string name = new_name();
    Geometry rules;
    rules.kind = type == "points"    ? Geometry::Kind::kPoints
                 : type == "polygon" ? Geometry::Kind::kPolygon
                                     : Geometry::Kind::kIntervals;
    const bool intervals = rules.kind == Geometry::Kind::kIntervals;
    scanner_->expect("[", "write it as in " + type + " " + name + "[n] 1..10^9");
    Loop& loop = open_loop(name, "i");
    scanner_->expect("]");
    Field& x = add_field(builder_.make<Field>(start, name + (intervals ? ".l" : ".x")));
    Field& y = add_field(builder_.make<Field>(start, name + (intervals ? ".r" : ".y")));
    bool ruled = rules.kind == Geometry::Kind::kPolygon;
    const auto modifiers = [&] {
      while (is_one_of(scanner_->peek_name(), geometry_words(rules.kind))) ruled |= geometry_modifier(rules);
    };
    modifiers();
    coordinate_bounds(x, y, !intervals);
    modifiers();
    if (const std::string_view word = scanner_->peek_name(); !word.empty())
      scanner_->fail(in_quotes(word) + " cannot follow " + type,
                     hint_for_word(word, geometry_words(rules.kind)));
    if (ruled) {
      loop.geometry = rules;
      loop.geometry->x = &as_coordinate(x);
      loop.geometry->y = &as_coordinate(y);
    } else if (intervals) {
      x.upper = pool_.plus(x.upper, rules.proper ? -1 : 0);
      x.upper_text += rules.proper ? "-1" : "";
      x.order = rules.sorted ? Field::Order::kRising : Field::Order::kAny;
      y.lower = pool_.plus(pool_.variable(&x), rules.proper ? 1 : 0);
      y.lower_text = x.text + (rules.proper ? "+1" : "");
    }
    declare(x.text, &x);
    declare(y.text, &y);
    if (!in_line && scanner_->accept(",")) line(true, true);
    if (!in_line) builder_.end_line(start);
    close_rows(loop, "rows");
    declare(name, &loop);
  }

  /// Reads `LO..HI` for both fields, or `LO..HI by LO..HI`. `decimals` may follow.
  void coordinate_bounds(Field& x, Field& y, bool may_differ) {
    const std::size_t start = scanner_->here();
    const auto skip_range = [&] {
      scanner_->accept_word("in");
      expression();
      scanner_->expect("..", "bounds are written as in 1..10^9");
      expression();
    };
    skip_range();
    const bool differ = may_differ && scanner_->accept_word("by");
    const std::size_t second = differ ? scanner_->here() : start;
    if (differ) skip_range();
    const std::size_t decimals_at = scanner_->here();
    const bool real = scanner_->peek_name() == "decimals";
    for (Field* field : {&x, &y}) {
      scanner_->go_to(field == &x ? start : second);
      bounds(*field, real, decimals_at);
    }
  }

  Field& as_coordinate(Field& field) {
    if (varies_in(field.lower, *field.scope) || varies_in(field.upper, *field.scope))
      scanner_->fail_at(field.offset,
                        "the bounds of " + in_quotes(field.text) + " must be the same in all rows");
    const auto limited = [&](Op op, const Expr* bound, Int limit) {
      if (bound->is_constant() && magnitude(bound->value) > Geometry::kMostCoordinate)
        scanner_->fail_at(field.offset, "a coordinate is at most 2*10^18, counting its decimals");
      return pool_.make(op, bound, limit);
    };
    field.lower = limited(Op::kMax, field.lower, -Geometry::kMostCoordinate);
    field.upper = limited(Op::kMin, field.upper, Geometry::kMostCoordinate);
    field.coordinate = field.stored = true;
    return field;
  }

  static std::vector<std::string> geometry_words(Geometry::Kind kind) {
    if (kind == Geometry::Kind::kPoints) return {"distinct", "general", "noncollinear"};
    if (kind == Geometry::Kind::kIntervals) return {"disjoint", "sorted", "proper", "touching"};
    return {"convex",           "simple", "strictly", "collinear", "clockwise",
            "counterclockwise", "cw",     "ccw",      "either"};
  }

  /// Returns whether the word is a rule over all the rows.
  bool geometry_modifier(Geometry& rules) {
    const std::string word = scanner_->name("");
    if (word == "general") scanner_->accept_word("position");
    rules.general |= word == "general" || word == "noncollinear";
    rules.convex |= word == "convex";
    rules.collinear |= word == "collinear";
    if (word == "clockwise" || word == "cw") rules.direction = -1;
    if (word == "either") rules.direction = 0;
    rules.sorted |= word == "sorted";
    rules.touching |= word == "touching";
    rules.proper |= word == "proper" || word == "touching";
    return word != "sorted" && word != "proper";
  }

  Field& vertex(const Graph& graph, std::size_t start, const std::string& name) {
    Field& field = add_field(builder_.make<Field>(start, name));
    declare(name, &field);
    field.vertex = true;
    field.lower = pool_.constant(graph.base);
    field.upper = pool_.plus(graph.vertices, graph.base - 1);
    return field;
  }

  void graph_modifier(Graph& graph) {
    const std::size_t start = scanner_->here();
    const std::string word = scanner_->name("");
    std::vector<std::string> known = {"from", "ordered", "rooted"};
    if (!graph.tree) {
      known = {"from",    "ordered", "simple",    "loopless", "distinct",   "connected", "directed",
               "acyclic", "dag",     "bipartite", "rooted",   "undirected", "cycle",     "strongly"};
    }
    if (!is_one_of(word, known)) {
      scanner_->fail_at(start, in_quotes(word) + " cannot follow a " + (graph.tree ? "tree" : "graph"),
                        hint_for_word(word, known));
    }
    GraphOptions& options = graph.options;
    if (word == "from") graph.base = first_number();
    graph.ordered |= word == "ordered";
    graph.cycle |= word == "cycle";
    graph.strong |= word == "strongly";
    if (word == "strongly") scanner_->expect("connected");
    options.connected |= graph.cycle || graph.strong;
    options.directed |= graph.strong;
    options.rooted |= word == "rooted" || graph.strong;
    options.self_loops &= word != "simple" && word != "loopless";
    options.multi_edges &= word != "simple" && word != "distinct";
    options.connected |= word == "connected" || word == "rooted";
    options.directed |= word == "directed" || word == "dag" || (word == "rooted" && !graph.tree);
    options.acyclic |= word == "acyclic" || word == "dag";
    options.bipartite |= word == "bipartite";
    if (word == "undirected" && options.directed) scanner_->fail_at(start, "this graph is directed");
    if (options.rooted && options.bipartite) scanner_->fail_at(start, "a rooted graph cannot be bipartite");
    if (graph.ordered && options.directed) {
      scanner_->fail_at(start, "'ordered' is for undirected edges",
                        "without 'directed' it allows the same inputs");
    }
  }

  /// Conditions on a sum over a loop that is still open: the loop, and the offset at which to read the
  /// condition again once that loop is closed.
  std::vector<std::pair<const Block*, std::size_t>> postponed_;
};

}  // namespace gavel::input
