#include "scenario/events.hpp"

#include <algorithm>

#include "expr/calculus.hpp"
#include "expr/operators.hpp"
#include "language/families.hpp"
#include "language/names.hpp"
#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "scenario/json.hpp"
#include "scenario/keyed.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"

namespace la {
namespace {

std::size_t indexIn(const std::vector<std::string>& words, const std::string& word) {
  return static_cast<std::size_t>(std::find(words.begin(), words.end(), word) - words.begin());
}

// Reads CONTACT.KIND. False if `when` does not have that form.
bool readContactEvent(const Field& when, const Model& model, const Scope& scope, NamedEvent& event) {
  const std::string text = when.text();
  const std::size_t dot = text.rfind('.');
  if (dot == std::string::npos || (dot > 0 && text[dot - 1] == '.')) return false;
  const std::string kind = canonicalName(text.substr(dot + 1));
  const std::string canonical = canonicalName(text.substr(0, dot));
  std::string name = canonical.empty() ? text.substr(0, dot) : canonical;

  const std::vector<std::string> kinds{"impact", "rest", "release", "stick", "slip"};
  const bool ofFriction = kind == "stick" || kind == "slip";
  std::vector<std::string> contacts;
  contacts.reserve(model.contacts.size());
  for (std::size_t i = 0; i < (ofFriction ? model.frictions.size() : model.contacts.size()); ++i)
    contacts.push_back(ofFriction ? model.frictions[i].name : model.contacts[i].name);
  const bool knownKind = indexIn(kinds, kind) < kinds.size();
  if (knownKind && hasIndex(name) && indexIn(contacts, name) == contacts.size()) {
    const std::vector<KeyedField> members = namesOfKey(name, when, scope);
    if (members.size() == 1) name = members[0].name;
  }
  event.contact = indexIn(contacts, name);
  const bool knownContact = event.contact < contacts.size();
  if (!knownContact && !knownKind) return false;
  if (!knownContact && ofFriction)
    when.fail(inQuotes(name) + " is not a friction" + suggestion(name, contacts, "frictions"));
  if (!knownContact) when.fail(inQuotes(name) + " is not a contact" + suggestion(name, contacts, "contacts"));
  if (!knownKind)
    when.fail(inQuotes(text) + " is not an event of a contact" + suggestion(kind, kinds, "kinds"));
  event.kind = static_cast<EventKind>(1 + indexIn(kinds, kind));
  return true;
}

Expr readCrossing(const Field& when, const Scope& scope) {
  const Expr formula = when.equation(scope);
  if (!formula.uses(role::kVarying | scope.graph->settable))
    when.fail("this never changes, so it never crosses zero");
  if (formula.uses(role::kUnknownRate))
    when.fail("an event may use accelerations and forces, but not their time derivatives");
  return formula;
}

NamedEvent readEvent(const Field& item, const Model& model, const Scope& scope) {
  item.allowKeys(format::kNames<format::kEventKeys>);
  const Field when = item["when"];
  if (!when.isText()) when.expected("a formula or CONTACT.impact, in quotes");
  NamedEvent event;
  event.name = indexedText(item["name"].text(), item["name"], scope);
  event.direction = format::readChoice<format::kDirections>(item["direction"], event.direction);
  event.stop = item["stop"].flag();
  event.once = item["once"].flag();
  if (item["if"]) event.condition = item["if"].formula(scope);
  if (readContactEvent(when, model, scope, event)) {
    if (event.direction != Direction::both) item["direction"].fail("an event of a contact has no direction");
    if (event.name.empty()) event.name = ownerOf(model, event.kind, event.contact);
  } else {
    event.contact = 0;
    event.when = readCrossing(when, scope);
    if (!event.name.empty()) return event;
    event.name = when.text();
    for (const auto& [index, value] : item.indices()) event.name += ", " + index + " = " + roughly(value, 10);
  }
  return event;
}

// t = 0 has no other chance than the start.
void findMoment(NamedEvent& event, Expr time) {
  if (!event.acts() || !event.when || (event.when->roles & role::kVarying) != role::kTime) return;
  const Expr rate = derivative(event.when, time);
  if (rate.uses(role::kTime) || rate.is(0) || event.when->conditional) return;
  event.moment = -atZero({&event.when, 1}, {&time, 1})[0] / rate;
  event.countsStart = true;
}

}  // namespace

std::vector<NamedEvent> readEvents(const Field& list, const Model& model, const Scope& scope,
                                   const AssignmentReader* assignments) {
  const std::vector<Field> items = repeatedItems(list, scope, kMaxEvents);
  if (items.size() > kMaxEvents)
    list.fail("there are too many events: the limit is " + std::to_string(kMaxEvents));
  std::vector<NamedEvent> events;
  events.reserve(items.size());
  for (const Field& item : items) {
    NamedEvent& event = events.emplace_back(readEvent(item, model, scope));
    if (assignments != nullptr) event.set = assignments->read(item["set"], scope);
    findMoment(event, model.time);
  }
  return events;
}

std::vector<std::size_t> eventsMeantBy(std::string text, const Model& model, const Scope& scope,
                                       std::vector<NamedEvent>& events) {
  Json list = Json::array();
  const Field place = Field(list, "").withIndices(scope.indices);
  if (text.ends_with(']') && !canonicalName(text.substr(0, text.find('['))).empty() &&
      text.find(']') + 1 == text.size()) {
    const std::vector<KeyedField> members = namesOfKey(text, place, scope);
    if (members.size() == 1) text = members[0].name;
  }
  std::vector<std::size_t> found;
  std::vector<std::string> names;
  for (const NamedEvent& event : events) {
    if (event.name == text) found.push_back(names.size());
    names.push_back(event.name);
  }
  if (!found.empty()) return found;
  const bool contact = std::ranges::count(model.contacts, text, &Contact::name) > 0;
  if (!contact && !canonicalName(text).empty() && !model.find(canonicalName(text)))
    throw ScenarioError("", inQuotes(text) + " is not an event" + suggestion(text, names, "events"));
  list[0]["when"] = contact ? text + ".impact" : text;
  try {
    events.push_back(readEvent(place.item(0), model, scope));
  } catch (ScenarioError& error) {
    error.field.clear();
    throw;
  }
  events.back().name = std::move(text);
  return {names.size()};
}

}  // namespace la
