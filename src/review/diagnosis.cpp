#include "review/diagnosis.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "nes/console.hpp"
#include "nes/reach.hpp"
#include "review/contrast.hpp"
#include "review/grade.hpp"
#include "review/hands.hpp"
#include "review/stack_shape.hpp"

namespace longbar {

namespace {

constexpr std::size_t kAlternatives = 3;

// The columns that a piece still had to go, on its way from the spawn to `target`; 0 if it was not on that way.
int columns_short(Placement played, Placement target) {
    const int spawn = spawn_placement(played.piece()).x;
    const bool on_the_way =
        played.x == std::clamp<int>(played.x, std::min<int>(spawn, target.x), std::max<int>(spawn, target.x));
    return on_the_way && played.orientation == target.orientation ? std::abs(target.x - played.x) : 0;
}

class Examination {
public:
    Examination(const Appraisal& appraisal, const Turn& turn, Move played, Rating shortfall)
        : appraisal_(appraisal),
          situation_(appraisal.situation()),
          turn_(turn),
          played_(played),
          better_(*appraisal.advised()),
          letter_(letter_of(situation_.piece)),
          severity_(appraisal.severity(shortfall)),
          boards_{situation_.board, Landing{situation_.board}.then(played.placement),
                  Landing{situation_.board}.then(better_.placement),
                  situation_.rules.set == RuleSet::Nes && situation_.gravity().frames <= 3} {
        const Rating blind = appraisal.shortfall_without_next(played);
        blind_severity_ = appraisal.severity(blind);
        result_.loss_without_next = appraisal.loss(blind);
        result_.follow_up = appraisal.follow_up(better_);
        result_.played_follow_up = appraisal.follow_up(played);
        for (const auto& [move, below] : appraisal.good_moves(kAlternatives)) {
            result_.alternatives.push_back({move.placement, appraisal.loss(below)});
        }
    }

    Diagnosis diagnosis() && {
        if (!lost_charge() && !missed_adjustment() && !misdrop()) bad_idea();
        return std::move(result_);
    }

private:
    // A contrast, and when it shows: at once, or "after the S".
    struct Finding {
        Contrast contrast;
        bool after_next = false;
    };

    template <class... Args>
    bool conclude(Habit habit, fmt::format_string<Args...> format, Args&&... args) {
        result_.habit = habit;
        result_.reason = fmt::format(format, std::forward<Args>(args)...);
        return true;
    }

    char next_letter() const { return letter_of(*situation_.next); }

    std::optional<Finding> at_once(std::optional<Contrast> (*look)(const Comparison&)) const {
        const auto contrast = look(boards_);
        return contrast ? std::optional(Finding{*contrast}) : std::nullopt;
    }

    std::optional<Finding> after_next(std::optional<Contrast> (*look)(const Comparison&)) const {
        if (!result_.follow_up || !result_.played_follow_up) return std::nullopt;
        const auto contrast = look({boards_.before, boards_.played.then(*result_.played_follow_up),
                                    boards_.better.then(*result_.follow_up), boards_.fast});
        return contrast ? std::optional(Finding{*contrast, true}) : std::nullopt;
    }

    // What the next piece can do after the better move, and cannot after the played one.
    std::optional<Finding> for_next_piece() const {
        if (!result_.follow_up) return std::nullopt;
        const std::string spot = columns_of(*result_.follow_up);
        if (!result_.played_follow_up) {
            return Finding{{Habit::HighStack, fmt::format("tops out on the {}", next_letter()), "leaves it room"}};
        }
        if (Landing{boards_.better.board}.then(*result_.follow_up).tetris && !boards_.played.tetris &&
            !Landing{boards_.played.board}.then(*result_.played_follow_up).tetris) {
            return Finding{{Habit::NotReady, "gives the I no tetris", "sets one up in " + spot}};
        }
        const auto well = well_of(boards_.before);
        if (!is_clean(boards_.better.board, *result_.follow_up, well)) return std::nullopt;
        Situation after = situation_;
        play_move(after, played_);
        after.piece = *situation_.next;
        const auto clean = [&](Move move) { return is_clean(after.board, move.placement, well); };
        if (std::ranges::any_of(reliable_moves(after, appraisal_.skill()), clean)) return std::nullopt;
        const bool too_far = has_clean_drop(after.board, after.piece, well);
        return Finding{{Habit::RoughSurface,
                        fmt::format("leaves the {} no clean spot{}", next_letter(), too_far ? " within reach" : ""),
                        "leaves one in " + spot}};
    }

    // The first that holds. The last is always true, though it says least.
    Finding first_of(std::initializer_list<std::optional<Finding>> findings) const {
        for (const auto& finding : findings) {
            if (finding) return *finding;
        }
        const std::string own = "uses up " + columns_of(played_.placement);
        if (!result_.follow_up) return {{Habit::RoughSurface, own, "keeps that ground for later pieces"}};
        return {{Habit::RoughSurface, own,
                 fmt::format("makes a better pair with the {} in {}", next_letter(), columns_of(*result_.follow_up))}};
    }

    Finding main_finding() const {
        return first_of({at_once(plain_contrast), for_next_piece(), after_next(plain_contrast), at_once(fine_contrast),
                         after_next(fine_contrast)});
    }

    std::string harm(const Finding& finding) const {
        if (!finding.after_next) return finding.contrast.played;
        return fmt::format("with the {} after it {}", next_letter(), finding.contrast.played);
    }

    std::string remedy(const Finding& finding) const {
        return fmt::format("{} {} {}", place_of(situation_.board, better_.placement),
                           finding.after_next ? "the pair" : "it", finding.contrast.better);
    }

    bool lost_charge() {
        if (situation_.rules.set != RuleSet::Nes || !situation_.rules.limits.das) return false;
        Placement target = better_.placement;
        const bool uncharged = situation_.das_charge < kRepeatCharge;
        if (uncharged && columns_short(played_.placement, target) == 0) {
            Situation charged = situation_;
            charged.das_charge = kFullCharge;
            target = Appraisal(charged, appraisal_.skill(), appraisal_.judge()).advised().value_or(better_).placement;
        }
        const int missing = columns_short(played_.placement, target);
        const bool far = std::abs(target.x - spawn_placement(situation_.piece).x) >= 2;
        if (missing > 0 && far && (waits_for_charge(turn_) || (uncharged && is_hung(target)))) {
            return conclude(Habit::LostCharge, "With the DAS charge lost, the {} stopped {} short of {}, and {}.",
                            letter_, counted(missing, "column"), columns_of(target), harm(main_finding()));
        }
        if (played_.das_charge >= kRepeatCharge || better_.das_charge < kRepeatCharge) return false;
        if (appraisal_.severity(appraisal_.shortfall({played_.placement, better_.das_charge})) > severity_ / 2) {
            return false;
        }
        return conclude(Habit::LostCharge,
                        "Getting the {} to {} costs the DAS charge; {} it keeps the charge for the next piece.",
                        letter_, columns_of(played_.placement), place_of(situation_.board, better_.placement));
    }

    bool missed_adjustment() {
        if (!situation_.next || blind_severity_ >= kFlagSeverity || blind_severity_ > severity_ / 2) return false;
        const Finding finding = first_of({for_next_piece(), after_next(plain_contrast), after_next(fine_contrast),
                                          at_once(plain_contrast), at_once(fine_contrast)});
        return conclude(Habit::IgnoresNext, "The {} is fine by itself, but with the {} next {} {}; {}.", letter_,
                        next_letter(), finding.after_next ? "the pair" : "it", finding.contrast.played,
                        remedy(finding));
    }

    bool covers_cells() const {
        const int covered = covered_cells(boards_.played.board);
        return covered > covered_cells(boards_.before) && covered > covered_cells(boards_.better.board);
    }

    // It is perched on the stack, or up against the part of it that it had to pass.
    bool is_hung(Placement target) const {
        const Placement further = played_.placement.moved(target.x < played_.placement.x ? -1 : 1, 0);
        return played_.placement.y <= target.y && (covers_cells() || !situation_.board.fits(further));
    }

    // A move that nobody would choose, one slip away from a good one.
    bool misdrop() {
        if (boards_.played.burnt > boards_.better.burnt && !covers_cells()) return false;
        if (slipped_from(better_.placement, covers_cells() || severity_ >= 0.3)) return true;
        return std::ranges::any_of(result_.alternatives, [&](const Alternative& good) {
            return slipped_from(good.placement, covers_cells() && severity_ >= 1);
        });
    }

    bool slipped_from(Placement target, bool harmful) {
        const Placement at = played_.placement;
        if (!harmful) return false;
        const int missing = columns_short(at, target);
        const bool to_the_side = std::abs(target.x - spawn_placement(situation_.piece).x) >= 3;
        const bool high = kRows - at.y >= (situation_.gravity().frames == 1 ? 4 : 9);
        const std::string damage = harm(main_finding());
        if (missing > 0 && to_the_side && (missing == 1 || (high && boards_.fast && is_hung(target)))) {
            return conclude(Habit::FallsShort, "The {} stopped {} short of {}, and {}.", letter_,
                            counted(missing, "column"), columns_of(target), damage);
        }
        if (at.orientation == target.orientation && std::abs(at.x - target.x) == 1) {
            return conclude(Habit::WrongColumn, "The {} landed one column {} of its spot in {}, and {}.", letter_,
                            at.x < target.x ? "left" : "right", columns_of(target), damage);
        }
        if (at.x != target.x || at.orientation == target.orientation || !covers_cells()) return false;
        return conclude(Habit::WrongTurn, "The {} landed turned the wrong way, and {}; it fits {}.", letter_, damage,
                        place_of(situation_.board, target));
    }

    void bad_idea() {
        const Finding finding = main_finding();
        Habit habit = finding.contrast.habit;
        std::string played = harm(finding);
        if (boards_.played.burnt > boards_.better.burnt) {
            if (habit != Habit::NeedlessBurn)
                played = fmt::format("burns {} and {}", counted(boards_.played.burnt, "line"), played);
            habit = Habit::NeedlessBurn;
        } else if (info_of(habit).kind == ErrorKind::Burn && finding.after_next) {
            habit = Habit::RoughSurface;  // the burn is the next piece's, and this one's fault is the shape
        }
        if (finding.after_next) {
            conclude(habit, "With the {} after this {}, the pair {}; {}.", next_letter(), letter_,
                     finding.contrast.played, remedy(finding));
        } else {
            conclude(habit, "The {} {}; {}.", letter_, played, remedy(finding));
        }
    }

    const Appraisal& appraisal_;
    const Situation& situation_;
    const Turn& turn_;
    Move played_;
    Move better_;
    char letter_;
    double severity_;
    double blind_severity_ = 0;
    Comparison boards_;
    Diagnosis result_;
};

}  // namespace

Diagnosis diagnose(const Appraisal& appraisal, const Turn& turn, Move played, Rating shortfall) {
    return Examination(appraisal, turn, played, shortfall).diagnosis();
}

}  // namespace longbar
