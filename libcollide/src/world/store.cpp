#include "world/store.hpp"

#include <algorithm>
#include <atomic>
#include <random>
#include <stdexcept>

#include "shapes/geometry.hpp"

namespace collide::detail {
namespace {

// The start is random, so that two copies of the library in one process do not share ids.
std::uint64_t new_id() {
    static std::atomic<std::uint64_t> last = std::uint64_t{std::random_device()()} << 31;
    return ++last;
}

/// Makes `number` refer to a copy of `item` in the pool.
template <class Item>
void keep(Pool<Item>& pool, std::uint32_t& number, const Item& item) {
    if (number == no_slot) {
        number = pool.take();
    }
    pool[number] = item;
}

template <class Item>
void drop(Pool<Item>& pool, std::uint32_t& number) {
    if (number != no_slot) {
        pool[number] = {};
        pool.release(std::exchange(number, no_slot));
    }
}

}  // namespace

Store::Store() : id_(new_id()) {}

void Store::refuse_handle(Body body) const {
    throw std::invalid_argument(body.world == id_ ? "the body has been removed from this world"
                                                  : "the body belongs to another world");
}

BodyOptions Store::options(std::uint32_t slot) const {
    const Record& record = records_[slot];
    const Surface rest = surface(slot);
    return {.type = record.type,
            .data = record.data,
            .layer = record.layer,
            .mask = record.mask,
            .sensor = record.sensor,
            .one_way = rest.one_way == Xy{0, 0} ? std::nullopt : std::optional(vec(rest.one_way)),
            .mass = rest.mass,
            .elasticity = rest.elasticity,
            .friction = rest.friction};
}

std::vector<std::uint32_t> Store::slots() const {
    std::vector<std::uint32_t> result;
    result.reserve(size_);
    for (std::uint32_t slot = 0; slot < end(); ++slot) {
        if (holds(slot)) {
            result.push_back(slot);
        }
    }
    sort_by_age(result);
    return result;
}

void Store::sort_by_age(std::span<std::uint32_t> slots) const {
    const auto older = [this](std::uint32_t a, std::uint32_t b) {
        return records_[a].age < records_[b].age;
    };
    if (!std::is_sorted(slots.begin(), slots.end(), older)) {
        std::sort(slots.begin(), slots.end(), older);
    }
}

std::vector<Body> Store::handles(const std::vector<std::uint32_t>& slots) const {
    std::vector<Body> result(slots.size());
    std::transform(slots.begin(), slots.end(), result.begin(),
                   [this](std::uint32_t slot) { return handle(slot); });
    return result;
}

std::uint32_t Store::add(const Fields& fields, const BodyOptions& options) {
    const std::uint32_t slot = records_.take();
    set_options(slot, options);
    set_fields(slot, fields);
    records_[slot].age = added_++;
    ++records_[slot].generation;
    ++size_;
    return slot;
}

void Store::remove(std::uint32_t slot) {
    Record& record = records_[slot];
    drop(shapes_, record.shape);
    drop(surfaces_, record.surface);
    --size_;
    // A slot whose generations have run out is retired, or old handles would come back to life.
    if (++record.generation != 0) {
        records_.release(slot);
    }
}

void Store::set_fields(std::uint32_t slot, const Fields& fields) {
    Record& record = records_[slot];
    if (record.type != BodyType::static_ || !is_box(fields) || fields.curved || fields.has_pivot ||
        fields.velocity != Xy{0, 0}) {
        keep(shapes_, record.shape, fields);
        return;
    }
    record.position = fields.position;
    record.extent = fields.extent;
    record.radius = fields.radius;
    record.kind = fields.kind;
    drop(shapes_, record.shape);
}

void Store::set_options(std::uint32_t slot, const BodyOptions& options) {
    Record& record = records_[slot];
    const Surface rest{options.mass, options.elasticity, options.friction,
                       options.one_way ? xy(*options.one_way) : Xy{0, 0}};
    if (rest == Surface{}) {
        drop(surfaces_, record.surface);
    } else {
        keep(surfaces_, record.surface, rest);
    }
    record.type = options.type;
    record.data = options.data;
    record.layer = options.layer;
    record.mask = options.mask;
    record.sensor = options.sensor;
}

}  // namespace collide::detail
