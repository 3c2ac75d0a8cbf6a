#pragma once
#include <Arduino.h>

// Plays steps of lights or of sound on the box's own clock.
class Show {
 public:
  static constexpr uint8_t MAX_STEPS = 16;
  static constexpr uint16_t FOR_EVER = 0;

  struct Step {
    uint32_t value;
    uint16_t ms, restMs;
  };

  // The layout of a LIGHTS or SOUND message. `after` is the value once the steps are over.
  struct Plan {
    uint32_t after;
    uint16_t repeat;
    uint8_t count;
    Step steps[MAX_STEPS];

    // Whether a message of this length holds the whole plan.
    bool isWithin(uint8_t length) const {
      return count <= MAX_STEPS && offsetof(Plan, steps) + count * sizeof(Step) <= length;
    }
  };

  void start(const Plan& next, uint32_t now) {
    plan = next;
    index = 0;
    stepAt = now;
    bool takesTime = false;
    for (uint8_t i = 0; i < plan.count; i++) takesTime |= plan.steps[i].ms || plan.steps[i].restMs;
    if (!takesTime) plan.count = 0;
  }

  void loop(const Step& step, uint32_t now) {
    plan.repeat = FOR_EVER;
    plan.count = 1;
    plan.steps[0] = step;
    start(plan, now);
  }

  void stop() { plan.after = plan.count = 0; }

  uint32_t valueAt(uint32_t now) {
    while (plan.count) {
      const Step& step = plan.steps[index];
      const uint32_t elapsed = now - stepAt;
      const uint32_t length = uint32_t(step.ms) + step.restMs;
      if (elapsed < length) return elapsed < step.ms ? step.value : 0;
      stepAt += length;
      if (++index < plan.count) continue;
      index = 0;
      if (plan.repeat != FOR_EVER && --plan.repeat == 0) plan.count = 0;
    }
    return plan.after;
  }

 private:
  Plan plan;
  uint8_t index;
  uint32_t stepAt;
};
