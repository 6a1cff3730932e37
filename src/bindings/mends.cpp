#include "bindings/bind.hpp"
#include "notation/mend.hpp"
#include "notation/paste.hpp"
#include "notation/vocabulary.hpp"
#include "scenario/document.hpp"
#include "scenario/json.hpp"

namespace la {
namespace {

using emscripten::val;

void mendRefusal(ScenarioError& error, std::string_view bytes, ScenarioReader& reader) {
  try {
    mend(error, parseDocument(bytes), reader);
  } catch (const ScenarioError&) {
    return;  // a second mistake must not hide the first
  }
}

val toRecord(const std::vector<NamedText>& entries) {
  const auto pair = [](const NamedText& entry) { return toArray({entry.name, entry.text}); };
  return val::global("Object").call<val>("fromEntries", arrayOf(entries, pair));
}

val propose(const std::string& text, const std::string& field, const std::string& scenario) {
  const Vocabulary vocabulary = vocabularyOf(parseDocument(scenario), caches().reader);
  return arrayOf(proposalsFor(text, field, vocabulary), [](const Proposal& proposal) {
    val parts = val::object();
    parts.set("field", proposal.field);
    parts.set("formula", proposal.formula);
    parts.set("coordinates", toArray(proposal.coordinates));
    parts.set("parameters", toRecord(proposal.parameters));
    parts.set("definitions", toRecord(proposal.definitions));
    parts.set("initial", toRecord(proposal.initial));
    parts.set("leftOut", toArray(proposal.leftOut));
    return parts;
  });
}

EMSCRIPTEN_BINDINGS(mends) {
  MendingReader::mendError = mendRefusal;
  bindFunction<&propose>("propose");
}

}  // namespace
}  // namespace la
