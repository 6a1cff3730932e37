#pragma once

#include <cstddef>

#include "kernel/order_loop.hpp"

namespace la {

// The loop's sums for order k, from the history's rows 1 to k - 1. The orders must be taken in turn, as an
// odd one leaves most of the next one's sums in as much room again after its own.
void convolve(const OrderLoop& loop, const double* history, std::size_t k, double* sums);

}  // namespace la
