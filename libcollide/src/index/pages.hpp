// An array that grows a page at a time, so it never moves an item or holds much spare room.
#pragma once

#include <cstddef>
#include <vector>

namespace collide::detail {

template <class Item>
class Pages {
public:
    /// `at` must have been called for this index.
    Item& operator[](std::size_t i) { return pages_[i / page_size][i % page_size]; }
    const Item& operator[](std::size_t i) const { return pages_[i / page_size][i % page_size]; }

    /// Makes the item's page, and no other, if it is missing.
    Item& at(std::size_t i) {
        if (i / page_size >= pages_.size()) {
            pages_.resize(i / page_size + 1);
        }
        std::vector<Item>& page = pages_[i / page_size];
        if (page.empty()) {
            page.resize(page_size);
        }
        return page[i % page_size];
    }

private:
    static constexpr std::size_t page_size = 64;
    std::vector<std::vector<Item>> pages_;
};

}  // namespace collide::detail
