#include "language/term_log.hpp"

#include <utility>

#include "expr/functions.hpp"

namespace la {

namespace {

// A family repeats its terms, so its first members speak for the rest.
constexpr std::size_t kMaxEntriesInARow = 2000;

TermLog* innermostLog = nullptr;

}  // namespace

TermLog::TermLog(const Graph* graph) : outer_(std::exchange(innermostLog, this)), graph_(graph) {}

TermLog::~TermLog() { innermostLog = outer_; }

bool TermLog::wants(const Graph& graph) { return innermostLog != nullptr && innermostLog->graph_ == &graph; }

void TermLog::add(Demand demand, std::vector<WrittenTerm> terms, const Source& source) {
  std::vector<Text>& texts = innermostLog->texts_;
  std::vector<Entry>& entries = innermostLog->entries_;
  if (texts.empty() || texts.back().field != source.field || texts.back().formula != source.formula)
    texts.push_back({std::string(source.field), std::string(source.formula)});
  const std::size_t text = texts.size() - 1;
  if (entries.size() >= kMaxEntriesInARow && entries[entries.size() - kMaxEntriesInARow].text == text) return;
  entries.push_back({demand, text, std::move(terms)});
}

void TermLog::addCall(std::string_view function, std::vector<WrittenTerm> arguments, const Source& source) {
  const NamedFunction* named = findFunction(function);
  const Op op = named != nullptr ? named->op : Op::constant;
  if (op == Op::atan2 || op == Op::min || op == Op::max || function == "mod" || function == "clamp") {
    add(Demand::alike, std::move(arguments), source);
  } else if (op == Op::exp || (op >= Op::sin && op <= Op::atanh) || op == Op::erf) {
    // Not log: a unit in its argument only adds a constant.
    add(Demand::pure, std::move(arguments), source);
  }
}

}  // namespace la
