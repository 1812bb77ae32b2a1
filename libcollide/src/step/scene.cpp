#include "step/scene.hpp"

#include <algorithm>

#include "shapes/ring.hpp"
#include "step/parts.hpp"
#include "step/tips.hpp"
#include "world/state.hpp"

namespace collide::detail::stepping {
namespace {

void place(Fields& shape, Xy position) {
    const Xy from = shape.position;
    if (position != from) {
        relocate(shape, [&](Xy point) { return position + (point - from); });
    }
}

bool is_disc(const Fields& shape) {
    return shape.kind <= Kind::point && shape.spin == 0 && !shape.has_pivot;
}

void measure(Mover& mover, const Fields& shape) {
    const Box bounds = loose_bounds(shape);
    const Xy corner = upper(shape.position - bounds.low, bounds.high - shape.position);
    mover.spins = shape.spin != 0;
    mover.disc = is_disc(shape);
    mover.compound = is_compound(shape);
    if (mover.spins) {
        mover.reach = length(pivot_of(shape) - shape.position) + arm_of(shape) + shape.radius;
    } else {
        mover.reach = mover.disc ? shape.radius : length(corner);
    }
    mover.size =
        std::max(Ring(shape).width() / 2 + shape.radius, largest(bounds.high - bounds.low) / 32);
}

}  // namespace

std::size_t Scene::body_count() const { return world_->bodies.size(); }
std::uint64_t Scene::world_id() const { return world_->bodies.handle(0).world; }
bool Scene::exists(std::uint32_t slot) const { return world_->bodies.holds(slot); }

std::vector<std::uint32_t> Scene::mover_slots() const {
    std::vector<std::uint32_t> slots;
    for (const Mover& mover : movers_) {
        if (mover.slot != none) {
            slots.push_back(mover.slot);
        }
    }
    return slots;
}

Traits Scene::stored_traits(std::uint32_t slot) const {
    const Record& record = world_->bodies.record(slot);
    const Surface surface = world_->bodies.surface(slot);
    return {.layer = record.layer,
            .mask = record.mask,
            .type = record.type,
            .sensor = record.sensor,
            .one_way = !(surface.one_way == zero),
            .generation = record.generation,
            .data = record.data,
            .elasticity = surface.elasticity,
            .friction = surface.friction};
}

bool Scene::blocks(std::uint32_t a, std::uint32_t b, Xy normal) const {
    return blocks_from(world_->bodies.surface(a).one_way, -normal, 0) &&
           blocks_from(world_->bodies.surface(b).one_way, normal, 0);
}

bool Scene::is_compound(std::uint32_t slot) const {
    const Mover* found = mover(slot);
    return found != nullptr ? found->compound : stepping::is_compound(world_->bodies.fields(slot));
}

Fields Scene::shape(const Mover& mover) const {
    const Xy position = mover.path.position_at(now);
    if (mover.disc) {
        Fields disc;
        disc.position = position;
        disc.radius = mover.reach;
        disc.kind = mover.reach > 0 ? Kind::circle : Kind::point;
        set_motion(disc, mover.path.velocity_at(now), mover.path.acceleration);
        return disc;
    }
    Fields shape = world_->bodies.mover(mover.slot);
    place(shape, position);
    if (mover.skin > 0) {
        shape = with_skin(shape, mover.skin);
    }
    if (mover.spins) {
        turn(shape, shape.spin * (now - mover.stored_at));
    }
    set_motion(shape, mover.path.velocity_at(now), mover.path.acceleration);
    return shape;
}

Fields Scene::shape(std::uint32_t slot) const {
    if (const Mover* found = mover(slot)) {
        return shape(*found);
    }
    return without_motion(world_->bodies.fields(slot));
}

void Scene::bring_to_now(Fields& stored, const Mover& mover) const {
    place(stored, mover.path.position_at(now));
    stored.velocity = mover.velocity_at(now);
    if (mover.spins) {
        turn(stored, stored.spin * (now - mover.stored_at));
    }
}

Fields Scene::entity(std::uint32_t slot) const {
    Fields fields = world_->bodies.fields(slot);
    if (const Mover* found = mover(slot)) {
        bring_to_now(fields, *found);
    }
    return fields;
}

void Scene::save(Mover& mover) {
    Fields& stored = world_->bodies.mover(mover.slot);
    bring_to_now(stored, mover);
    if (!mover.free) {
        mover.lag = mover.lag * (1 - (now - mover.path.start) * mover.fade);
        mover.fade = 0;
    }
    mover.path = {stored.position, mover.path.velocity_at(now), mover.path.acceleration, now};
    mover.stored_at = now;
}

void Scene::stop_spin(const Mover& mover) {
    Fields fields = entity(mover.slot);
    fields.spin = 0;
    set_motion(fields, fields.velocity, fields.acceleration);
    world_->set_fields(mover.slot, fields);
}

void Scene::set_skin(Mover& mover, double skin) const {
    mover.skin = skin;
    mover.disc = skin == 0 && is_disc(world_->bodies.mover(mover.slot));
}

void Scene::shift(Mover& mover, Xy offset) const {
    const Xy velocity = mover.velocity_at(now);
    mover.path = {mover.path.position_at(now) + offset, velocity, zero, now};
    mover.lag = zero;
}

void Scene::load(std::uint32_t slot) {
    if (!exists(slot)) {
        return;
    }
    const Traits stored = stored_traits(slot);
    if (stored.type == BodyType::static_) {
        forget(slot);
        return;
    }
    if (slot >= indices_.size()) {
        indices_.resize(slot + 1, none);
    }
    if (indices_[slot] == none) {
        if (vacant_.empty()) {
            vacant_.push_back(static_cast<std::uint32_t>(movers_.size()));
            movers_.emplace_back();
            tags_.emplace_back();
        }
        indices_[slot] = vacant_.back();
        vacant_.pop_back();
    }
    Mover& mover = movers_[indices_[slot]];
    const Fields& fields = world_->bodies.mover(slot);
    mover.slot = slot;
    tags_[indices_[slot]] = {slot, 0};
    mover.traits = stored;
    mover.mass = std::max(world_->bodies.surface(slot).mass, 1e-60);
    mover.pull = mover.dynamic() ? fields.acceleration + world_->gravity : fields.acceleration;
    const bool stays_pinched = mover.skin > 0 && mover.dynamic() && is_bare(fields) &&
                               mover.path.position_at(now) == fields.position;
    mover.path = {fields.position, zero, zero, now};
    mover.stored_at = now;
    mover.calm = 0;
    measure(mover, fields);
    set_skin(mover, stays_pinched ? mover.skin : 0);
    launch_free(mover, fields.velocity);
    cover(mover, loose_bounds(fields));
}

void Scene::forget(std::uint32_t slot) {
    if (world_->in_step) {
        changed_[slot] = ++serial_;
    }
    if (Mover* found = mover(slot)) {
        const bool listed = found->listed;
        *found = {};
        found->listed = listed;
        found->restful = true;
        grid_.remove(indices_[slot]);
        tags_[indices_[slot]].slot = none;
        vacant_.push_back(std::exchange(indices_[slot], none));
    }
}

void Scene::note_speed(const Mover& mover) {
    const double rim = mover.spins ? rim_speed(world_->bodies.mover(mover.slot)) : 0;
    const double gain = largest(mover.path.acceleration) * dt;
    top_speed_ = std::max(top_speed_, largest(mover.path.velocity) +
                                          largest(mover.free ? zero : mover.lag) + gain + rim);
    top_pull_ = std::max(top_pull_, largest(mover.pull) + largest(world_->gravity));
}

void Scene::launch(Mover& mover, const Course& course) {
    mover.path = {mover.path.position_at(now), course.velocity, course.acceleration, now};
    if (!course.free) {
        mover.lag = course.lag;
        mover.fade = course.fade;
    }
    mover.expiry = course.expiry;
    mover.free = course.free;
    mover.restful = course.restful;
    mover.exits_late = course.exits_late;
    void_forecasts(mover);
    if (!std::exchange(mover.unscouted, true)) {
        unscouted_.push_back(indices_[mover.slot]);
    }
    if (!std::exchange(mover.listed, true)) {
        awake_.push_back(indices_[mover.slot]);
    }
    if (watched) {
        note_speed(mover);
    }
}

void Scene::launch_free(Mover& mover, Xy velocity) {
    const bool still = velocity == zero && mover.pull == zero && !mover.spins;
    launch(mover, {.velocity = velocity, .acceleration = mover.pull, .restful = still});
}

std::span<std::uint32_t> Scene::movers_in(const Box& box, Kinds wanted) {
    if (++searches_ == 0) [[unlikely]] {
        for (Tag& tag : tags_) {
            tag.search = 0;
        }
        searches_ = 1;
    }
    const std::span<std::uint32_t> found = grid_.find(box, wanted, found_movers_);
    std::size_t count = 0;
    for (const std::uint32_t index : found) {
        __builtin_prefetch(&movers_[index].path);
        __builtin_prefetch(&movers_[index].until);
        found[count] = tags_[index].slot;
        count +=
            static_cast<std::size_t>(std::exchange(tags_[index].search, searches_) != searches_);
    }
    return found.first(count);
}

// Sorted, since the index's order depends on when it was last built.
const std::vector<std::uint32_t>& Scene::statics_in(const Box& box) {
    found_statics_.clear();
    world_->visit_static(box, [&](std::uint32_t slot) {
        const Fields shape = world_->bodies.fields(slot);
        if (meet(box, loose_bounds(shape).grown(2 * tolerance_factor * magnitude(shape)))) {
            found_statics_.push_back(slot);
        }
    });
    if (found_statics_.size() > 1) {
        std::sort(found_statics_.begin(), found_statics_.end());
    }
    return found_statics_;
}

std::vector<std::uint32_t> Scene::movers_reaching(const Box& box, double interval) const {
    const double time = std::min(interval, 1e100);
    const double margin = (top_speed_ + top_pull_ * time / 2) * time * (1 + 0x1p-20);
    const double rounding = 8 * tolerance_factor * std::max(largest(box.low), largest(box.high));
    std::vector<std::uint32_t> slots;
    slots.resize(grid_.find(box.grown(margin + rounding), all_kinds, slots).size());
    for (std::uint32_t& index : slots) {
        index = tags_[index].slot;
    }
    std::sort(slots.begin(), slots.end());
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    return slots;
}

void Scene::list_due(std::vector<std::uint32_t>& slots) {
    for (const std::uint32_t index : dt <= last_dt_ && !watched ? nearly_due_ : awake_) {
        const Mover& mover = movers_[index];
        if (mover.until <= dt && mover.slot != none) {
            slots.push_back(mover.slot);
        } else if (watched && mover.slot != none) {
            note_speed(mover);
        }
    }
}

// Many fast movers spend most of their time waiting for each other's memory.
void Scene::keep_neighbours_together() {
    const std::uint64_t launches = serial_ - serial_at_last_finish_;
    if (awake_.size() < 2048 || launches < movers_.size() || busy_steps_++ % 24 != 0) {
        return;
    }
    const std::vector<Mover> before = movers_;
    const std::vector<std::uint32_t> old_indices = grid_.renumber();
    last_dt_ = -1;  // `nearly_due_` has the old numbers
    awake_.clear();
    vacant_.clear();
    for (std::uint32_t index = 0; index < movers_.size(); ++index) {
        const Mover& mover = movers_[index] = before[old_indices[index]];
        tags_[index] = {mover.slot, 0};
        (mover.slot == none ? vacant_.emplace_back() : indices_[mover.slot]) = index;
        if (mover.listed) {
            awake_.push_back(index);
        }
    }
}

// Starts to fetch what the movers further down the list will need: a record leads to its fields.
[[gnu::always_inline]] inline void Scene::expect_saving(std::size_t place) const {
    constexpr std::size_t lead = 8;
    if (place + 2 * lead >= awake_.size()) {
        return;
    }
    const std::uint32_t far = awake_[place + 2 * lead];
    __builtin_prefetch(&movers_[far].path);
    __builtin_prefetch(&movers_[far].until);
    __builtin_prefetch(&movers_[far].mass);
    if (tags_[far].slot != none) {
        __builtin_prefetch(&world_->bodies.record(tags_[far].slot).shape);
    }
    if (const std::uint32_t slot = tags_[awake_[place + lead]].slot; slot != none) {
        __builtin_prefetch(&world_->bodies.mover(slot).position);
        __builtin_prefetch(&world_->bodies.mover(slot).has_pivot);
    }
}

// Returns whether it stays awake.
inline bool Scene::finish(Mover& mover, bool cut_short) {
    // Most are discs in flight. For them, read and write as little as will do.
    if (mover.disc && mover.free && !mover.restful && !cut_short) {
        if (mover.valid_from > serial_at_last_finish_) {
            mover.effort = mover.jostles = 0;
            mover.stored_at = 0;
        }
        mover.path = {mover.path.position_at(now), mover.path.velocity_at(now),
                      mover.path.acceleration, 0};
        mover.until -= now;
        Fields& stored = world_->bodies.mover(mover.slot);
        stored.position = mover.path.origin;
        stored.velocity = mover.path.velocity;
        return true;
    }
    if (mover.slot != none) {
        save(mover);
    }
    mover.path.start = mover.stored_at = 0;
    mover.effort = mover.jostles = 0;
    if (cut_short) {
        mover.seat = 0;
    }
    mover.unscouted = false;
    mover.until = cut_short || !(mover.free || mover.restful) ? 0 : mover.until - now;
    mover.listed = mover.slot != none && (cut_short || !mover.restful);
    return mover.listed;
}

void Scene::finish(bool cut_short) {
    if (!awake_.empty()) {
        world_->movers_moved();
    }
    nearly_due_.resize(awake_.size());
    std::size_t due = 0;
    std::size_t kept = 0;
    for (std::size_t place = 0; place < awake_.size(); ++place) {
        expect_saving(place);
        const std::uint32_t index = awake_[place];
        const bool awake = finish(movers_[index], cut_short);
        awake_[kept] = nearly_due_[due] = index;
        kept += static_cast<std::size_t>(awake);
        due += static_cast<std::size_t>(awake && movers_[index].until <= dt);
    }
    awake_.resize(kept);
    nearly_due_.resize(due);
    last_dt_ = dt;
    unscouted_.clear();
    changed_.clear();
    top_speed_ = top_pull_ = 0;
    now = 0;
    if (!cut_short) {
        keep_neighbours_together();
    }
    serial_at_last_finish_ = serial_;
}

}  // namespace collide::detail::stepping
