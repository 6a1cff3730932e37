#pragma once

#include "kernel/series_program.hpp"

namespace la {

// A request's formulas as plain instructions, and the lanes in which their sums are taken.
class SeriesTape {
 protected:
  // The first program that can compute a value at order 0.
  enum Stage : std::uint8_t { kSteady, kBegin, kSolve, kStageCount };

  // A series in the history. With `weighted` it is k x_k, the series of the derivative.
  struct Factor {
    Value value;
    bool weighted = false;
  };
  // Two series to be multiplied, or one that is squared.
  struct Lane {
    Factor left;
    Factor right;
  };

  SeriesTape(const SeriesRequest& request, const Bindings& bindings);

  [[nodiscard]] bool varies(Value v) const { return stages_[v] != kSteady; }
  // A call's varying operands, each with the call's derivative in it.
  [[nodiscard]] std::vector<std::pair<Value, Value>> chainOf(Value call) const;

  Program tape_;
  std::size_t seriesEnd_ = 0;  // instructions from here on serve order 0 alone
  Value time_ = 0;
  std::vector<Value> state_, unknowns_, rates_, residuals_, outputs_, entries_, gauges_;
  bool inverted_ = false;  // whether `entries_` are those of the inverse, by columns
  std::vector<Stage> stages_;
  std::vector<bool> needed_;  // as a series

  std::vector<Lane> lanes_;  // an even number of products, and then one of squares
  std::size_t productLanes_ = 0;
  std::vector<std::uint32_t> laneOf_;  // by value

 private:
  // What the recurrence of a value needs of the earlier orders.
  enum class Sum : std::uint8_t { none, square, product, quotient, chain };

  void markNeeded();
  [[nodiscard]] Sum sumOf(Value v) const;
  void addLanes(Value v, Value a, Value b);
  void assignLanes();

  std::unordered_map<Value, Lowering::Slopes> slopes_;
};

}  // namespace la
