// The bodies of a world, by slot.
#pragma once

#include <collide/body.hpp>
#include <collide/entity.hpp>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "index/pages.hpp"
#include "shapes/planar.hpp"

namespace collide::detail {

inline constexpr std::uint32_t no_slot = 0xFFFF'FFFF;

/// Items by number. A number is used again once released, and an item never moves in memory.
template <class Item>
class Pool {
public:
    Item& operator[](std::uint32_t number) { return items_[number]; }
    const Item& operator[](std::uint32_t number) const { return items_[number]; }

    /// One more than the highest number ever taken.
    [[nodiscard]] std::uint32_t end() const { return end_; }

    std::uint32_t take() {
        if (released_.empty()) {
            items_.at(end_);
            return end_++;
        }
        const std::uint32_t number = released_.back();
        released_.pop_back();
        return number;
    }

    void release(std::uint32_t number) { released_.push_back(number); }

private:
    Pages<Item> items_;
    std::vector<std::uint32_t> released_;
    std::uint32_t end_ = 0;
};

/// The options that most bodies leave as they are.
struct Surface {
    double mass = 1;
    double elasticity = 1;
    double friction = 0;
    Xy one_way{0, 0};  ///< Zero if it blocks from all sides.

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// Whether a body blocks a contact whose `normal` points away from it. `one_way` is its solid side,
/// or zero if all are. A one-way body lets go of whatever is already inside it.
inline bool blocks_from(Xy one_way, Xy normal, double depth) {
    return one_way == Xy{0, 0} || (depth == 0 && dot(normal, one_way / largest(one_way)) > 0x1p-20);
}

/// All there is to a still, static point, circle or rect. Other bodies refer to more.
struct Record {
    Xy position{};
    Xy extent{};
    double radius = 0;
    std::uint64_t age = 0;         ///< Smaller for a body added earlier.
    std::uint32_t generation = 0;  ///< Odd while the slot holds a body.
    std::uint32_t shape = no_slot;
    std::uint32_t layer = 0;
    Kind kind = Kind::point;
    BodyType type = BodyType::static_;
    bool sensor = false;
    std::uint32_t mask = 0;
    std::uint32_t surface = no_slot;
    std::uint64_t data = 0;
};

/// The shape of a point, circle or rect, from a `Record` or from `Fields`, put at `position`.
template <class Shape>
Fields box_fields(const Shape& shape, Xy position, Xy velocity = {0, 0}) {
    // With braces, GCC would first clear it all by a slow string instruction.
    Fields fields;
    fields.position = position;
    fields.extent = shape.extent;
    fields.velocity = velocity;
    fields.radius = shape.radius;
    fields.kind = shape.kind;
    return fields;
}

/// Whether each one's layer has a bit in the other's mask.
template <class Layered>
bool layers_meet(const Layered& a, const Layered& b) {
    return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

/// Checks nothing but handles. References to what it holds survive the adding of bodies.
class Store {
public:
    Store();

    [[nodiscard]] std::size_t size() const { return size_; }

    /// One more than the highest slot ever used.
    [[nodiscard]] std::uint32_t end() const { return records_.end(); }

    [[nodiscard]] bool holds(std::uint32_t slot) const {
        return records_[slot].generation % 2 == 1;
    }

    [[nodiscard]] bool contains(Body body) const {
        return body.world == id_ && body.slot < end() && holds(body.slot) &&
               records_[body.slot].generation == body.generation;
    }

    /// @throws std::invalid_argument if the body was removed or is from another world.
    [[nodiscard]] std::uint32_t slot_of(Body body) const {
        if (!contains(body)) [[unlikely]] {
            refuse_handle(body);
        }
        return body.slot;
    }

    [[nodiscard]] Body handle(std::uint32_t slot) const {
        return {id_, slot, records_[slot].generation};
    }

    /// For its type, age, layer, mask, sensor and data. Its shape is given by `fields`.
    [[nodiscard]] const Record& record(std::uint32_t slot) const { return records_[slot]; }

    [[nodiscard]] Surface surface(std::uint32_t slot) const {
        return records_[slot].surface == no_slot ? Surface{} : surfaces_[records_[slot].surface];
    }

    [[nodiscard]] BodyOptions options(std::uint32_t slot) const;

    [[nodiscard]] Fields fields(std::uint32_t slot) const {
        const Record& record = records_[slot];
        if (record.shape != no_slot) {
            return shapes_[record.shape];
        }
        return box_fields(record, record.position);
    }

    /// The fields, in place, of a body whose record has a `shape`. All that are not static do.
    [[nodiscard]] Fields& mover(std::uint32_t slot) { return shapes_[records_[slot].shape]; }
    [[nodiscard]] const Fields& mover(std::uint32_t slot) const {
        return shapes_[records_[slot].shape];
    }

    /// The slots of all bodies, oldest first.
    [[nodiscard]] std::vector<std::uint32_t> slots() const;
    void sort_by_age(std::span<std::uint32_t> slots) const;
    [[nodiscard]] std::vector<Body> handles(const std::vector<std::uint32_t>& slots) const;

    std::uint32_t add(const Fields& fields, const BodyOptions& options);
    void remove(std::uint32_t slot);
    void set_fields(std::uint32_t slot, const Fields& fields);

    /// After a change of type, `set_fields` must follow.
    void set_options(std::uint32_t slot, const BodyOptions& options);

private:
    [[noreturn]] void refuse_handle(Body body) const;

    std::uint64_t id_;  ///< Shared only with copies.
    std::uint64_t added_ = 0;
    std::size_t size_ = 0;
    Pool<Record> records_;
    Pool<Fields> shapes_;
    Pool<Surface> surfaces_;
};

}  // namespace collide::detail
