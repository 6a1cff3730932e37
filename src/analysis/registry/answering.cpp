#include "analysis/registry/answering.hpp"

#include "analysis/inquiry.hpp"

namespace la {

Begun beginAnswering(const Scenario& scenario, std::vector<Question> questions, SystemCache& systems) {
  const auto inquiry = std::make_shared<Inquiry>(scenario, std::move(questions), systems);
  const auto result = [inquiry] {
    Datum values = Datum::object();
    Datum::List details;
    Outcome outcome = inquiry->outcome();
    for (const auto& [value, reason] : inquiry->answers()) {
      const Question& question = inquiry->questions()[details.size()];
      values.add(question.name, value);
      details.push_back(Datum::object()
                            .with("name", question.name)
                            .with("label", question.label)
                            .with("formula", question.text)
                            .with("unit", question.unit)
                            .with("reason", reason));
      if (!reason.empty() && reason != outcome.stopped)
        outcome.warnings.push_back(question.name + " has no value: " + reason + ".");
    }
    return Datum::object()
        .with("answers", std::move(values))
        .with("details", Datum::list(details))
        .with(outcome);
  };
  return {inquiry, result};
}

}  // namespace la
