#pragma once

#include <algorithm>
#include <functional>

namespace la {

// A fraction of std::sort's code, which counts in the player's download. Equal items end in any order.
template <class Items, class Before = std::less<>>
void heapSort(Items& items, Before before = {}) {
  std::partial_sort(items.begin(), items.end(), items.end(), before);
}

}  // namespace la
