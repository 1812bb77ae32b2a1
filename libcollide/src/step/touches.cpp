#include "step/touches.hpp"

#include "step/facing.hpp"
#include "step/tips.hpp"

namespace collide::detail::stepping {

bool can_guide(const Scene& scene, const Touch& touch, std::uint32_t slot, const Fields& shape,
               std::uint32_t onto, double tolerance) {
    const Mover* next = scene.mover(onto);
    if (next != nullptr && next->dynamic() && is_bare(scene.shape(*next))) {
        return false;
    }
    const Mover* partner = scene.mover(touch.other(slot));
    return partner == nullptr || !partner->dynamic() ||
           -facing(shape, shape, touch.normal, tolerance).gap > 4 * tolerance;
}

void Touches::file(std::uint32_t id) {
    const Touch& touch = nodes_[id].touch;
    nodes_[id].next_in_bucket = std::exchange(buckets_[bucket_of(touch.a, touch.b)], id);
}

std::uint32_t Touches::add(const Touch& touch) {
    if (vacant_.empty()) {
        vacant_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        nodes_.emplace_back();
    }
    if (nodes_.size() * 2 > buckets_.size()) {
        buckets_.assign(4 * buckets_.size(), none);
        for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
            if (nodes_[id].touch.a != none) {
                file(id);
            }
        }
    }
    const std::uint32_t id = vacant_.back();
    vacant_.pop_back();
    nodes_[id].touch = touch;
    file(id);
    for (const std::uint32_t slot : {touch.a, touch.b}) {
        if (slot >= firsts_.size()) {
            firsts_.resize(slot + 1, none);
        }
        const std::uint32_t next = std::exchange(firsts_[slot], id);
        links_of(id, slot) = {none, next};
        if (next != none) {
            links_of(next, slot).previous = id;
        }
    }
    return id;
}

std::uint32_t Touches::open(std::uint32_t a, std::uint32_t b, Parts parts, Relation relation) {
    std::uint32_t found = none;
    for_each_between(a, b, [&](std::uint32_t id, Touch& touch) {
        if (touch.a == a && touch.parts == parts && touch.relation == relation) {
            touch.parting = false;
            touch.renewed = true;
            found = id;
        }
    });
    if (found == none) {
        found = add({.a = a, .b = b, .parts = parts, .relation = relation});
    }
    if (relation != Relation::passing) {
        make_due(found);
    }
    return found;
}

void Touches::make_due(std::uint32_t id) {
    Touch& touch = nodes_[id].touch;
    if (!touch.announced && !touch.due) {
        touch.due = true;
        due_.push_back(id);
    }
}

void Touches::part(std::uint32_t id) {
    Touch& touch = nodes_[id].touch;
    if (!touch.parting) {
        touch.parting = true;
        touch.crushing = false;
        touch.sunk = touch.load = touch.drag = 0;
        parting_.push_back(id);
    }
}

bool Touches::any_announced(std::uint32_t a, std::uint32_t b) {
    bool any = false;
    for_each_between(a, b,
                     [&](std::uint32_t, const Touch& touch) { any = any || touch.announced; });
    return any;
}

void Touches::remove(std::uint32_t id, const Scene& scene) {
    Touch& touch = nodes_[id].touch;
    std::uint32_t* link = &buckets_[bucket_of(touch.a, touch.b)];
    while (*link != id) {
        link = &nodes_[*link].next_in_bucket;
    }
    *link = nodes_[id].next_in_bucket;
    for (const std::uint32_t slot : {touch.a, touch.b}) {
        const auto [previous, next] = links_of(id, slot);
        (previous == none ? firsts_[slot] : links_of(previous, slot).next) = next;
        if (next != none) {
            links_of(next, slot).previous = previous;
        }
    }
    if (touch.announced && !any_announced(touch.a, touch.b)) {
        report(EventType::end, touch, scene);
    }
    touch.a = none;
    touch.parting = touch.due = touch.crushed = false;
    vacant_.push_back(id);
}

void Touches::remove_parting(const Scene& scene) {
    for (const std::uint32_t id : parting_) {
        if (nodes_[id].touch.parting) {
            remove(id, scene);
        }
    }
    parting_.clear();
}

const Event* Touches::announce_next(const Scene& scene) {
    while (next_due_ < due_.size()) {
        Touch& touch = nodes_[due_[next_due_++]].touch;
        if (std::exchange(touch.due, false)) {
            const bool first = !any_announced(touch.a, touch.b);
            touch.announced = true;
            if (first) {
                return &report(EventType::begin, touch, scene);
            }
        }
    }
    due_.clear();
    next_due_ = 0;
    for (const std::uint32_t id : crushes_) {
        if (nodes_[id].touch.crushed) {
            report(EventType::crush, nodes_[id].touch, scene);
        }
    }
    crushes_.clear();
    return nullptr;
}

// A run of such steps may never get to the end of these lists.
void Touches::hold_back() {
    const auto prune = [&](std::vector<std::uint32_t>& ids, bool Touch::* flag) {
        std::erase_if(ids,
                      [&](std::uint32_t id) { return !std::exchange((*this)[id].*flag, false); });
        for (const std::uint32_t id : ids) {
            (*this)[id].*flag = true;
        }
    };
    next_due_ = 0;
    prune(due_, &Touch::due);
    prune(parting_, &Touch::parting);
    prune(crushes_, &Touch::crushed);
    journal.hold_back();
}

const Event& Touches::report(EventType type, const Touch& touch, const Scene& scene) {
    const Traits a = scene.traits(touch.a);
    const Traits b = scene.traits(touch.b);
    const std::uint64_t world = scene.world_id();
    return journal.add({.type = type,
                        .time = scene.now,
                        .a = {world, touch.a, a.generation},
                        .b = {world, touch.b, b.generation},
                        .data_a = a.data,
                        .data_b = b.data,
                        .normal = vec(touch.normal),
                        .point = vec(touch.point)});
}

}  // namespace collide::detail::stepping
