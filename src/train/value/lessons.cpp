#include "train/value/lessons.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace longbar {

namespace {

struct LessonPlan {
    std::string_view name;
    double length;
    double rate;
};

constexpr std::array<LessonPlan, 5> kPlans{
    {{"easy", 33, 1}, {"speeds", 46, 0.5}, {"hard", 6, 0.25}, {"slips", 11, 0.4}, {"chances", 4, 2.5}}};

const LessonPlan& plan_of(Lesson lesson) { return kPlans[static_cast<int>(lesson)]; }

}  // namespace

std::string_view name_of(Lesson lesson) { return plan_of(lesson).name; }

Result<std::vector<Lesson>> parse_lessons(std::string_view list) {
    std::string spaced = lower_case(list);
    std::ranges::replace(spaced, ',', ' ');
    std::vector<Lesson> lessons;
    for (const std::string_view name : split_words(spaced)) {
        const auto* plan = std::ranges::find(kPlans, name, &LessonPlan::name);
        if (plan == kPlans.end()) {
            return fail("there is no lesson {}; expected easy, speeds, hard, slips or chances", in_quotes(name));
        }
        lessons.push_back(static_cast<Lesson>(plan - kPlans.begin()));
    }
    if (lessons.empty()) return fail("no lesson is named; expected a list such as slips,chances");
    std::ranges::sort(lessons);
    lessons.erase(std::ranges::unique(lessons).begin(), lessons.end());
    return lessons;
}

std::string list_of(std::span<const Lesson> lessons) {
    std::string list;
    for (const Lesson lesson : lessons) list += fmt::format("{}{}", list.empty() ? "" : ",", name_of(lesson));
    return list;
}

LessonPlace place_at(std::span<const Lesson> lessons, double run_done) {
    double into = 0;
    for (const Lesson lesson : lessons) into += run_done * plan_of(lesson).length;
    std::size_t index = 0;
    for (; index + 1 < lessons.size() && into >= plan_of(lessons[index]).length; ++index)
        into -= plan_of(lessons[index]).length;
    const LessonPlan& plan = plan_of(lessons[index]);
    return {index, std::min(into / plan.length, 1.0), plan.rate / plan_of(lessons.front()).rate};
}

}  // namespace longbar
