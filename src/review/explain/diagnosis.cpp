#include "review/explain/diagnosis.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "nes/console.hpp"
#include "nes/reach.hpp"
#include "people/stack_shape.hpp"
#include "review/explain/contrast.hpp"
#include "review/hands/hands.hpp"

namespace longbar {

namespace {

constexpr std::size_t kAlternatives = 3;
constexpr double kHeavyWeight = 0.3;  // nobody chooses such a move, if a good one is a slip away

int columns_from_spawn(Placement placement) { return placement.x - spawn_placement(placement.piece()).x; }

// The columns that a piece still had to go, on its way from the spawn to `target`; 0 if it was not on that way.
int columns_short(Placement played, Placement target) {
    const int done = columns_from_spawn(played);
    const int all = columns_from_spawn(target);
    const bool on_the_way = done * all >= 0 && std::abs(done) < std::abs(all);
    return on_the_way && played.orientation == target.orientation ? std::abs(all - done) : 0;
}

class Examination {
public:
    Examination(const Appraisal& appraisal, const Turn& turn, Move played, double weight)
        : appraisal_(appraisal),
          situation_(appraisal.situation()),
          turn_(turn),
          played_(played),
          better_(*appraisal.advised()),
          letter_(letter_of(situation_.piece)),
          weight_(weight),
          blind_(appraisal.cost_without_next(played)),
          boards_{situation_.board, Landing{situation_.board}.then(played.placement),
                  Landing{situation_.board}.then(better_.placement), hard_rows()} {
        result_.loss_without_next = blind_.loss;
        result_.follow_up = appraisal.follow_up(better_);
        result_.played_follow_up = appraisal.follow_up(played);
        for (const auto& [rated, cost] : appraisal.good_moves(kAlternatives)) {
            result_.alternatives.push_back({rated.move.placement, cost.loss});
        }
    }

    Diagnosis diagnosis() && {
        if (!lost_charge() && !missed_adjustment() && !misdrop()) bad_idea();
        return std::move(result_);
    }

private:
    struct Finding {
        // Whose doing it is: this piece's, this piece's to the next one, or that of the two together.
        enum class Of : std::uint8_t { Piece, PieceForNext, Pair };

        Contrast contrast;
        Of of = Of::Piece;
    };
    using Look = std::optional<Contrast> (*)(const Comparison&);

    // From this height, a stack is in the way of a piece that goes to the side.
    int hard_rows() const {
        const int frames = situation_.gravity().frames;
        return situation_.rules.set != RuleSet::Nes || frames > 4 ? kRows : 1 + 2 * frames;
    }

    template <class... Args>
    bool conclude(Habit habit, fmt::format_string<Args...> format, Args&&... args) {
        result_.habit = habit;
        result_.reason = fmt::format(format, std::forward<Args>(args)...);
        return true;
    }

    char next_letter() const { return letter_of(*situation_.next); }

    std::optional<Finding> at_once(Look look) const {
        const auto contrast = look(boards_);
        return contrast ? std::optional(Finding{*contrast}) : std::nullopt;
    }

    std::optional<Finding> after_next(Look look) const {
        if (!result_.follow_up || !result_.played_follow_up) return std::nullopt;
        const auto contrast = look({boards_.before, boards_.played.then(*result_.played_follow_up),
                                    boards_.better.then(*result_.follow_up), boards_.hard_rows});
        return contrast ? std::optional(Finding{*contrast, Finding::Of::Pair}) : std::nullopt;
    }

    // The game or a tetris, which the next piece has after the better move and not after the played one.
    std::optional<Finding> at_stake_for_next() const {
        if (!result_.follow_up) return std::nullopt;
        if (!result_.played_follow_up) {
            return Finding{{Habit::HighStack, fmt::format("leaves the next {} no room", next_letter()), "lets it in"},
                           Finding::Of::PieceForNext};
        }
        if (!Landing{boards_.better.board}.then(*result_.follow_up).tetris ||
            boards_.played.then(*result_.played_follow_up).tetris) {
            return std::nullopt;
        }
        const auto cause = plain_contrast(boards_);
        const bool blocks = cause && cause->habit == Habit::BlockedWell;
        return Finding{{blocks ? Habit::BlockedWell : Habit::NotReady,
                        blocks ? cause->played + " just before an I" : "gives the next I no tetris",
                        "sets up a tetris in " + columns_of(*result_.follow_up)},
                       Finding::Of::PieceForNext};
    }

    std::optional<Finding> spot_for_next() const {
        const auto well = well_of(boards_.before);
        if (!result_.follow_up || !is_clean(boards_.better.board, *result_.follow_up, well)) return std::nullopt;
        Situation after = situation_;
        play_move(after, played_);
        after.piece = *situation_.next;
        const auto clean = [&](Move move) { return is_clean(after.board, move.placement, well); };
        if (std::ranges::any_of(reliable_moves(after, appraisal_.skill()), clean)) return std::nullopt;
        const bool too_far = has_clean_drop(after.board, after.piece, well);
        return Finding{{Habit::RoughSurface,
                        fmt::format("leaves the next {} no clean spot{}", next_letter(), too_far ? " in reach" : ""),
                        "leaves one in " + columns_of(*result_.follow_up)},
                       Finding::Of::PieceForNext};
    }

    // The first that holds. The last is always true, though it says least.
    Finding first_of(std::initializer_list<std::optional<Finding>> findings) const {
        for (const auto& finding : findings) {
            if (finding) return *finding;
        }
        return {ground_contrast(boards_, played_.placement, better_.placement)};
    }

    Finding main_finding() const {
        return first_of({at_stake_for_next(), at_once(plain_contrast), spot_for_next(), after_next(plain_contrast),
                         at_once(fine_contrast), after_next(fine_contrast)});
    }

    // Of a slip, only what the piece itself did, if that can be told.
    std::string damage() const {
        const Finding finding = first_of({at_once(plain_contrast), at_stake_for_next(), at_once(fine_contrast),
                                          spot_for_next(), after_next(plain_contrast)});
        if (finding.of != Finding::Of::Pair) return finding.contrast.played;
        return fmt::format("the pair with the next {} {}", next_letter(), finding.contrast.played);
    }

    std::string better_place() const { return place_of(situation_.board, better_.placement, played_.placement); }

    std::string remedy(const Finding& finding) const {
        if (finding.of != Finding::Of::Pair) return fmt::format("{}, it {}", better_place(), finding.contrast.better);
        return fmt::format("with the {} {}, the pair {}", letter_, better_place(), finding.contrast.better);
    }

    bool covers_cells() const {
        const int covered = covered_cells(boards_.played.board);
        return covered > covered_cells(boards_.before) && covered > covered_cells(boards_.better.board);
    }

    // Of the good moves, the best that lay further on the piece's way.
    std::optional<Placement> place_ahead() const {
        if (columns_short(played_.placement, better_.placement) > 0) return better_.placement;
        for (const Alternative& good : result_.alternatives) {
            if (columns_short(played_.placement, good.placement) > 0) return good.placement;
        }
        return std::nullopt;
    }

    // It is perched on the stack, or up against a wall of it that it had to pass.
    bool is_hung(Placement target) const {
        const Placement at = played_.placement;
        const Placement further = at.moved(target.x < at.x ? -1 : 1, -std::min<int>(at.y, 3));
        return at.y <= target.y && (covers_cells() || !situation_.board.fits(further));
    }

    // "stopped 2 columns short of column 1", or "hung on its way to the left".
    std::string how_it_stopped(std::optional<Placement> target, int side) const {
        if (!target) return fmt::format("hung on its way to the {}", side < 0 ? "left" : "right");
        return fmt::format("stopped {} short of {}", counted(columns_short(played_.placement, *target), "column"),
                           columns_of(*target));
    }

    int side_cut_short_after(int frames) const {
        return covers_cells() || place_ahead() ? side_cut_short(turn_, situation_, frames) : 0;
    }

    bool lost_charge() {
        if (situation_.rules.set != RuleSet::Nes || !situation_.rules.limits.das) return false;
        const Timing& timing = situation_.rules.timing();
        std::optional<Placement> target = place_ahead();
        int side = 0;
        if (waits_for_charge(turn_, timing)) {
            side = side_cut_short_after(timing.repeat_frames());
        } else if (shifts_seen(turn_) == 1 && side_cut_short_after(timing.repeat_frames()) == 0) {
            side = side_cut_short_after(timing.full_charge);
        } else if (turn_.path.empty() && situation_.das_charge < timing.repeat_charge) {
            target = target ? target : advised_with_charge();
            side = target && is_hung(*target) ? columns_from_spawn(*target) : 0;
        }
        if (side != 0) {
            return conclude(Habit::LostCharge, "With the DAS charge lost, the {} {}, and {}.", letter_,
                            how_it_stopped(target, side), damage());
        }
        if (played_.das_charge >= timing.repeat_charge || better_.das_charge < timing.repeat_charge ||
            appraisal_.cost({played_.placement, better_.das_charge}).weight > weight_ / 2) {
            return false;
        }
        return conclude(Habit::LostCharge, "Getting the {} to {} costs the DAS charge; {}, it keeps the charge.",
                        letter_, columns_of(played_.placement), better_place());
    }

    std::optional<Placement> advised_with_charge() const {
        Situation charged = situation_;
        charged.das_charge = charged.rules.timing().full_charge;
        const auto advised = Appraisal(charged, appraisal_.skill(), appraisal_.judge()).advised();
        if (!advised || columns_short(played_.placement, advised->placement) == 0) return std::nullopt;
        return advised->placement;
    }

    bool missed_adjustment() {
        if (!situation_.next || blind_.is_flagged() || blind_.weight > weight_ / 2) return false;
        const Finding finding = first_of({at_stake_for_next(), spot_for_next(), after_next(plain_contrast),
                                          at_once(plain_contrast), after_next(fine_contrast), at_once(fine_contrast)});
        const std::string subject = finding.of == Finding::Of::PieceForNext ? "it"
                                    : finding.of == Finding::Of::Pair
                                        ? fmt::format("with the {} after it, the pair", next_letter())
                                        : fmt::format("not with the {} next: it", next_letter());
        return conclude(Habit::IgnoresNext, "The {} is fine by itself, but {} {}; {}.", letter_, subject,
                        finding.contrast.played, remedy(finding));
    }

    // A move that nobody would choose, one slip away from a good one.
    bool misdrop() {
        if (boards_.played.burnt > boards_.better.burnt && (!covers_cells() || weight_ < kHeavyWeight)) return false;
        const bool plain_harm =
            plain_contrast(boards_) || boards_.played.board.max_height() > boards_.better.board.max_height();
        if (slipped_from(better_.placement, covers_cells() || (weight_ >= kHeavyWeight && plain_harm))) return true;
        const InputLimits& limits = situation_.rules.limits;
        const Timing& timing = situation_.rules.timing();
        const int period = limits.das ? timing.repeat_frames() : timing.second_frames / limits.tap_hz + 1;
        const int side = covers_cells() ? side_cut_short_after(period) : 0;
        if (side != 0) {
            return conclude(Habit::FallsShort, "The {} {}, and {}.", letter_, how_it_stopped(place_ahead(), side),
                            damage());
        }
        return std::ranges::any_of(result_.alternatives, [&](const Alternative& good) {
            return slipped_from(good.placement, covers_cells() && weight_ >= 1);
        });
    }

    bool slipped_from(Placement target, bool harmful) {
        const Placement at = played_.placement;
        if (!harmful) return false;
        const int missing = columns_short(at, target);
        // With a path, it is known whether a piece far from its place was still on its way.
        const bool hung = turn_.path.empty() && kRows - at.y >= boards_.hard_rows + 3 && is_hung(target);
        if (missing > 0 && std::abs(columns_from_spawn(target)) >= 3 && (missing == 1 || hung)) {
            return conclude(Habit::FallsShort, "The {} {}, and {}.", letter_, how_it_stopped(target, 0), damage());
        }
        if (at.orientation == target.orientation && std::abs(at.x - target.x) == 1) {
            return conclude(Habit::WrongColumn, "The {} landed one column {} of its spot in {}, and {}.", letter_,
                            at.x < target.x ? "left" : "right", columns_of(target), damage());
        }
        if (at.x != target.x || at.orientation == target.orientation || !covers_cells()) return false;
        return conclude(Habit::WrongTurn, "The {} landed turned the wrong way, and {}; it fits {}.", letter_, damage(),
                        place_of(situation_.board, target, at));
    }

    void bad_idea() {
        Finding finding = main_finding();
        Contrast& contrast = finding.contrast;
        if (boards_.played.burnt > boards_.better.burnt) {
            if (contrast.habit != Habit::NeedlessBurn) {
                contrast.played = fmt::format("burns {} and {}", name_of_burn(boards_.played.burnt), contrast.played);
            }
            contrast.habit = Habit::NeedlessBurn;
        } else if (info_of(contrast.habit).kind == ErrorKind::Burn && finding.of == Finding::Of::Pair) {
            contrast.habit = Habit::RoughSurface;  // the burn is the next piece's, and this one's fault is the shape
        }
        const std::string subject = finding.of == Finding::Of::Pair
                                        ? fmt::format("With the {} after this {}, the pair", next_letter(), letter_)
                                        : fmt::format("The {}", letter_);
        conclude(contrast.habit, "{} {}; {}.", subject, contrast.played, remedy(finding));
    }

    const Appraisal& appraisal_;
    const Situation& situation_;
    const Turn& turn_;
    Move played_;
    Move better_;
    char letter_;
    double weight_;
    Cost blind_;
    Comparison boards_;
    Diagnosis result_;
};

}  // namespace

Diagnosis diagnose(const Appraisal& appraisal, const Turn& turn, Move played, double weight) {
    return Examination(appraisal, turn, played, weight).diagnosis();
}

}  // namespace longbar
