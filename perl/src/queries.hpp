// Pair questions where either side may be a grid and the second an array.
#pragma once

#include "hit.hpp"
#include "targets.hpp"

namespace binding {

/// A grid's child by its index.
inline Object<Shape> child_of(const Grid& grid, std::size_t index) {
    SV* child = grid.children.at(index);
    auto* shape = payload_of<Shape>(child);
    if (shape == nullptr || shape->grid) {
        throw std::logic_error("a child of this grid is no longer an entity");
    }
    return {child, shape};
}

class Sweep {
public:
    Sweep(double interval, bool keep_order) : interval_(interval), keep_order_(keep_order) {}

    /// The earliest hit of two entities.
    [[nodiscard]] std::optional<HitData> first(Object<Shape> p, Object<Shape> q) const {
        if (p->grid || q->grid) [[unlikely]] {
            return q->grid ? first_in(p, *q->grid) : first_in(q, *p->grid);
        }
        const auto collision = collide::dynamic_collision(p->entity, q->entity, interval_);
        return collision ? ordered(*collision, p, q) : std::nullopt;
    }

    [[nodiscard]] std::optional<HitData> first(Object<Shape> p, const Targets& targets) const {
        if (!p->grid && !targets.has_grid()) {
            const auto found = collide::sweep_first(p->entity, targets.entities(), interval_);
            if (!found) {
                return std::nullopt;
            }
            if (auto hit = ordered(*found, p, targets[found->index])) {
                return hit;
            }
        }
        const std::vector<HitData> hits = all(p, targets);
        return hits.empty() ? std::nullopt : std::optional(hits.front());
    }

    /// Earliest first, with ties in the order given. A grid gives at most one.
    [[nodiscard]] std::vector<HitData> all(Object<Shape> p, const Targets& targets) const {
        std::vector<HitData> hits;
        const auto keep = [&](const std::optional<HitData>& hit) {
            if (hit) {
                hits.push_back(*hit);
            }
        };
        if (p->grid || targets.has_grid()) {
            for (std::size_t i = 0; i < targets.size(); ++i) {
                keep(first(p, targets[i]));
            }
            std::ranges::stable_sort(hits, {},
                                     [](const HitData& hit) { return hit.collision.time; });
        } else {
            for (const auto& found : collide::sweep_all(p->entity, targets.entities(), interval_)) {
                keep(ordered(found, p, targets[found.index]));
            }
        }
        return hits;
    }

private:
    [[nodiscard]] std::optional<HitData> ordered(const collide::Collision& collision,
                                                 Object<Shape> p, Object<Shape> q) const {
        return keep_order_ || p->entity.kind() <= q->entity.kind()
                   ? classic_hit(collision, p, q)
                   : classic_hit(collision.inverted(), q, p);
    }

    [[nodiscard]] std::optional<HitData> first_in(Object<Shape> mover, const Grid& grid) const {
        if (mover->grid) {
            return first_of_children(*mover->grid, grid);
        }
        const auto reported = [&](const collide::Hit& found) {
            return ordered(found, mover, child_of(grid, grid.index.options(found.body).data));
        };
        const auto found = grid.index.cast(mover->entity, interval_);
        if (!found) {
            return std::nullopt;
        }
        if (auto hit = reported(*found)) {
            return hit;
        }
        // The first was a sunk ball on its way out.
        for (const collide::Hit& later : grid.index.cast_all(mover->entity, interval_)) {
            if (auto hit = reported(later)) {
                return hit;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<HitData> first_of_children(const Grid& movers,
                                                           const Grid& grid) const {
        std::optional<HitData> best;
        for (std::size_t i = 0; i < movers.children.size(); ++i) {
            const auto hit = first_in(child_of(movers, i), grid);
            if (hit && (!best || hit->collision.time < best->collision.time)) {
                best = hit;
            }
        }
        return best;
    }

    double interval_;
    bool keep_order_;
};

/// Whether two entities overlap, or with `or_touch` at least touch. A grid stands for its children.
inline bool meets(const Shape& p, const Shape& q, bool or_touch) {
    if (!p.grid && !q.grid) [[likely]] {
        return or_touch ? collide::touching(p.entity, q.entity)
                        : collide::intersection(p.entity, q.entity);
    }
    if (!q.grid) {
        return meets(q, p, or_touch);
    }
    if (p.grid) {
        for (std::size_t i = 0; i < p.grid->children.size(); ++i) {
            if (meets(*child_of(*p.grid, i), q, or_touch)) {
                return true;
            }
        }
        return false;
    }
    if (!or_touch) {
        return !q.grid->index.overlapping(p.entity).empty();
    }
    const auto nearest = q.grid->index.nearest(p.entity);
    return nearest && nearest->distance <= 0;
}

inline bool meets(const Shape& p, const Targets& targets, bool or_touch) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (meets(p, *targets[i], or_touch)) {
            return true;
        }
    }
    return false;
}

/// The least signed distance. A grid stands for its children, and an empty one is infinitely far.
inline double least_distance(const Shape& p, const Shape& q) {
    if (!p.grid && !q.grid) [[likely]] {
        return collide::distance(p.entity, q.entity);
    }
    if (!q.grid) {
        return least_distance(q, p);
    }
    double least = HUGE_VAL;
    if (p.grid) {
        for (std::size_t i = 0; i < p.grid->children.size(); ++i) {
            least = std::min(least, least_distance(*child_of(*p.grid, i), q));
        }
    } else if (const auto nearest = q.grid->index.nearest(p.entity)) {
        least = nearest->distance;
    }
    return least;
}

inline double least_distance(const Shape& p, const Targets& targets) {
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        least = std::min(least, least_distance(p, *targets[i]));
    }
    return least;
}

/// What a pair question is about: `p`, and either `targets` or `q`.
struct Operands {
    Object<Shape> p;
    std::optional<Targets> targets;
    Object<Shape> q;
};

[[gnu::always_inline]] inline Operands read_operands(pTHX_ const Arguments& arguments) {
    const auto p = unwrap<Shape>(aTHX_ arguments.at(0, "the first argument"));
    const Field second = arguments.at(1, "the second argument");
    if (!refers_to(second.value, SVt_PVAV)) {
        return {p, std::nullopt, unwrap<Shape>(aTHX_ second)};
    }
    AV* array = MUTABLE_AV(hold(aTHX_ SvRV(second.value)));
    return {p, Targets(aTHX_ array, "each entry of the array"), {}};
}

}  // namespace binding
