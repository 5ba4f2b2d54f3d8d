#pragma once

#include <span>
#include <vector>

#include "tracking/players/follower.hpp"

namespace longbar {

// A placement that has just been proven. Later pictures may still fill in its counters.
struct NewTurn {
    int player = 1;
    int game = 1;
    Turn turn;
};

struct GameNews {
    std::vector<NewTurn> turns;
    std::vector<GameRecord> ended;  // whole; take the turns first, since their last ones are among them
};

// Follows every player in a picture, and knows them again when a change of scene moves their fields.
class MatchFollower {
public:
    // Where the fields were given, a view's id is its player. Otherwise players are numbered from the left.
    explicit MatchFollower(std::size_t given_fields = 0, const Prices& prices = {});

    // All the views of one batch of frames.
    void see(std::span<const FieldView> views);

    std::int64_t placements() const;

    // What has happened since the last call. A player keeps the number under which they first made news.
    GameNews take_news();

    // The games that take_news has not handed over. No origin or file is named yet.
    GamesRead finish();

private:
    struct Place {
        bool is_near(Place other) const;
        float rank() const { return x + y / 30; }

        float x = 0;
        float y = 0;
    };

    struct Seat {
        Follower follower;
        std::optional<int> view;  // the last that showed this player
        double view_since = 0;
        std::vector<Place> places;  // all in which they were seen
        float rank = 0;             // from the left, in the scene that showed the most players
        std::size_t crowd = 0;      // how many those were
        int number = 0;             // 0 until it is needed
        bool mirrored = false;
        double told_until = -1;  // the last turn that was news
        std::optional<Board> told_board;

        bool has_been_at(Place place) const;
        bool has_been_at(const FieldView& field) const;
        double claim_to(const FieldView& field, const FieldView* left) const;
    };

    // A well beside the players' fields, which may hold a game that cannot be read.
    struct Vacancy {
        Place place;
        SignsOfPlay signs;
        double seen_until = -1;
        std::size_t crowd = 0;  // the most players that were read beside it
    };

    // A close-up that could be either of two players' waits until a later scene shows whose game it was.
    struct CloseUp {
        FieldView view;  // with all its readings so far
        std::size_t likeliest_seat = 0;
    };

    bool waits_in_doubt(const FieldView& view, std::size_t seat, double lead);
    void settle_close_up(std::span<const FieldView> views);
    void watch_vacancy(const FieldView& view, std::size_t crowd);
    void seat_unread_players(std::vector<Followed>& followed, std::vector<bool>& playing);
    std::vector<const FieldView*> views_by_seat(std::span<const FieldView> views);
    static void take_place(Seat& seat, const FieldView& view, std::size_t crowd);
    static void follow(Seat& seat, const FieldView* left, const FieldView& view);
    void number_players(const std::vector<bool>& playing);

    std::vector<Seat> seats_;
    std::vector<Vacancy> vacancies_;
    std::optional<CloseUp> close_up_;
    bool fixed_;
    Prices prices_;
};

}  // namespace longbar
