#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/error.hpp"
#include "expr/graph.hpp"

namespace la {

struct WrittenTerm {
  Expr expr;
  Span span;
};

// What the place of some terms asks of their units.
enum class Demand : std::uint8_t {
  alike,  // in a sum, an equation or a comparison
  pure,   // in an exponent or a sine
};

// Gathers, while it lives, the terms of the formulas that are read into one graph, as the graph keeps neither
// their places nor, once it has simplified them, the terms. One inside another keeps them to itself.
class TermLog {
 public:
  struct Source {
    std::string_view field;
    std::string_view formula;
  };
  struct Text {
    std::string field;
    std::string formula;
  };
  struct Entry {
    Demand demand;
    std::size_t text;  // an index of `texts`
    std::vector<WrittenTerm> terms;
  };

  // With no graph it gathers nothing.
  explicit TermLog(const Graph* graph);
  TermLog(const TermLog&) = delete;
  TermLog& operator=(const TermLog&) = delete;
  ~TermLog();

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::vector<Text>& texts() const { return texts_; }

  static bool wants(const Graph& graph);
  // These two are for a graph that is wanted.
  static void add(Demand demand, std::vector<WrittenTerm> terms, const Source& source);
  static void addCall(std::string_view function, std::vector<WrittenTerm> arguments, const Source& source);

 private:
  TermLog* outer_;
  const Graph* graph_;
  std::vector<Text> texts_;
  std::vector<Entry> entries_;
};

}  // namespace la
