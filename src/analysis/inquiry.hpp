#pragma once

#include "analysis/measure.hpp"

namespace la {

struct Answer {
  double value = kNoValue;
  std::string reason = {};  // why it has none
};

// Answers questions about one scenario. All that is read at events and at the ends comes from one run, which
// is the stage's unless a question brings an event of its own. Each extreme, mean and period watches its
// formula in a further run.
class Inquiry final : public Measurement {
 public:
  Inquiry(Scenario scenario, std::vector<Question> questions, SystemCache& systems);
  ~Inquiry() override;

  [[nodiscard]] bool done() const override { return !passage_ && next_ == terms_.size(); }
  void work() override;
  [[nodiscard]] double progress() const override;
  // For a sweep: the first answer is the value, and the points are all of them.
  [[nodiscard]] Measured reading() override;

  [[nodiscard]] const std::vector<Question>& questions() const { return questions_; }
  // None has a value until it is done.
  [[nodiscard]] std::vector<Answer> answers() const;
  [[nodiscard]] const Outcome& outcome() const { return outcome_; }

 private:
  class Passage;

  void doubt(const std::string& text);
  void finishWatching();

  Scenario scenario_;
  std::vector<Question> questions_;
  SystemCache& systems_;
  std::vector<RunTerm> terms_;  // those of the passage come first
  std::vector<Answer> found_;
  std::size_t firstWatched_ = 0;
  std::size_t next_ = 0;
  std::unique_ptr<Passage> passage_;
  std::unique_ptr<Measurement> watching_;
  Outcome outcome_;
  std::vector<std::string> doubts_;  // those of the warnings that are about the questions
};

}  // namespace la
