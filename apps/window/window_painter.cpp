#include "window/window_painter.hpp"

#include "draw/lettering.hpp"

namespace longbar {

namespace {

constexpr Rect kNotes{12, 72, 72, 60};
constexpr float kNotePitch = 8.5F;
constexpr std::size_t kLinesAboveKeys = 8;

std::vector<std::string> keys_for(RuleSet set) {
    std::vector<std::string> lines(kLinesAboveKeys);
    if (set == RuleSet::Nes) lines.insert(lines.end(), {"< v > move", "Z X   turn", "tab   bot/you"});
    lines.insert(lines.end(), {"enter pause", "+ -   speed", "F     flat out", "N     new game", "esc   quit"});
    return lines;
}

}  // namespace

WindowPainter::WindowPainter(int scale, RuleSet set)
    : unit_(static_cast<float>(scale)), scene_painter_(scale, keys_for(set)) {
    scene_painter_.add_panel(kNotes.grown(2));
}

const Picture& WindowPainter::paint(const Scene& scene, const std::vector<std::string>& notes,
                                    std::string_view banner) {
    if (notes != notes_) {
        notes_ = notes;
        paint_notes();
    }
    picture_ = scene_painter_.paint(scene);
    picture_.paste(lettered_notes_, static_cast<int>(kNotes.x * unit_), static_cast<int>(kNotes.y * unit_));
    if (!banner.empty()) paint_banner(banner);
    return picture_;
}

void WindowPainter::paint_notes() {
    const Rect size = kNotes.scaled(unit_);
    lettered_notes_ = Picture(static_cast<int>(size.width), static_cast<int>(size.height), palette::kWell);
    for (std::size_t line = 0; line < notes_.size(); ++line) {
        draw_text(lettered_notes_, notes_[line].substr(0, kNoteLetters), unit_,
                  (2 + kNotePitch * static_cast<float>(line)) * unit_, kNoteSize * unit_,
                  line == 0 ? palette::kWhite : palette::kLabel);
    }
}

void WindowPainter::paint_banner(std::string_view text) {
    constexpr float kSize = 7;
    constexpr Rect kBand{place::kField.x, place::kField.y + 66, place::kField.width, 3 * kSize};
    picture_.fill(kBand.scaled(unit_), palette::kSky);
    const float x = kBand.x + (kBand.width - kSize * static_cast<float>(text.size())) / 2;
    draw_text(picture_, text, x * unit_, (kBand.y + kSize) * unit_, kSize * unit_, palette::kWhite);
}

}  // namespace longbar
