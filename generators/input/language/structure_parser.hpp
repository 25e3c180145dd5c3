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
    builder_.close();
    for (auto& entry : postponed_) {
      if (entry.first == &loop)
        scanner_->fail_at(entry.second, "a condition on all the edges needs a statement of its own");
    }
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
      known = {"from",     "ordered", "simple", "loopless",  "distinct", "connected",
               "directed", "acyclic", "dag",    "bipartite", "rooted",   "undirected"};
    }
    if (!is_one_of(word, known)) {
      scanner_->fail_at(start, in_quotes(word) + " cannot follow a " + (graph.tree ? "tree" : "graph"),
                        hint_for_word(word, known));
    }
    GraphOptions& options = graph.options;
    if (word == "from") graph.base = first_number();
    graph.ordered |= word == "ordered";
    options.rooted |= word == "rooted";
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
