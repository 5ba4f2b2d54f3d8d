#include <nlohmann/json.hpp>

#include "command.hpp"
#include "core/text.hpp"
#include "host/record_files.hpp"
#include "level_flags.hpp"
#include "train/dataset_files.hpp"
#include "train/sample_sheet.hpp"
#include "video/encoder.hpp"

namespace longbar::cli {

namespace {

Json json_of(const Samples& samples, std::size_t games) {
    return {{"games", games}, {"placements", samples.placements}, {"samples", samples.all.size()}};
}

std::string line_of(std::string_view part, const Samples& samples, std::size_t games) {
    return fmt::format("{:<10} {:>8} {:>12} {:>12}\n", part, with_commas(static_cast<std::int64_t>(games)),
                       with_commas(samples.placements), with_commas(std::ssize(samples.all)));
}

class DatasetCommand : public Command {
public:
    Flags flags() override {
        return Flags{
                   required({"RECORDS", &paths_, "Games to merge: .games, .csv or .ngf files, or datasets"}),
                   required({"--out", &out_,
                             "The .dataset to write for `train cnn`, an .npz for NumPy, or a .png of samples"}),
                   {"--picture", &picture_path_, "Also draw a few samples into this .png file"},
                   {"--held-out", &options_.held_out_share, "The share of the games to keep out of training",
                    Range{0, 0.9}},
                   {"--hold-out", &options_.hold_out, "Keep out instead the games with this word in their origin"},
                   {"--no-augment", &no_augment_, "Do not insert or remove bottom rows"},
                   {"--input", &input_, "For an .npz or a picture: article, or full (holes, next piece, speed)"},
                   seed_flag(options_.seed),
               } +
               level_flags(options_.levels) + Flags{json_flag(json_)};
    }

    Status run() override {
        options_.augment = !no_augment_;
        LONGBAR_TRY(input, parse_cnn_input(input_));
        LONGBAR_CHECK(check_outputs());
        LONGBAR_TRY(games, read_all_games(paths_));
        LONGBAR_TRY(dataset, at(paths_.size() == 1 ? paths_.front() : out_, make_dataset(std::move(games), options_)));
        LONGBAR_CHECK(write(dataset, input));
        if (!picture_path_.empty())
            LONGBAR_CHECK(write_png(picture_path_, draw_samples(dataset, input, options_.seed)));
        report(dataset);
        return {};
    }

private:
    Status check_outputs() const {
        LONGBAR_CHECK(check_not_among(out_, paths_));
        LONGBAR_CHECK(check_picture_output(picture_path_));
        if (extension_of(out_) == ".png") return check_picture_output(out_);
        return check_output_of_kind(out_, extension_of(out_) == ".npz" ? ".npz" : ".dataset");
    }

    Status write(const Dataset& dataset, CnnInput input) const {
        if (extension_of(out_) == ".png") return write_png(out_, draw_samples(dataset, input, options_.seed));
        if (extension_of(out_) != ".npz") return write_dataset(out_, dataset);
        LONGBAR_TRY(bytes, at(out_, format_npz(dataset, input)));
        return write_file(out_, bytes);
    }

    void report(const Dataset& dataset) const {
        const Samples training = training_samples(dataset);
        const Samples held_out = held_out_samples(dataset);
        const auto dropped = [&](DropReason why) {
            return training.dropped[static_cast<int>(why)] + held_out.dropped[static_cast<int>(why)];
        };
        if (json_) {
            return print_json({{"out", out_},
                               {"training", json_of(training, dataset.training.size())},
                               {"held_out", json_of(held_out, dataset.held_out.size())},
                               {"dropped",
                                {{"tuck", dropped(DropReason::Tuck)},
                                 {"level", dropped(DropReason::Level)},
                                 {"above_top", dropped(DropReason::AboveTop)},
                                 {"repeated", dataset.repeated}}}});
        }
        print(fmt::format("{:<10} {:>8} {:>12} {:>12}\n", "", "games", "placements", "samples"));
        print(line_of("training", training, dataset.training.size()));
        print(line_of("held out", held_out, dataset.held_out.size()));
        print(
            fmt::format("Dropped: {} tucks and spins (no action), {} at other levels, {} above the top, {} in repeated "
                        "games.\nWrote {}.\n",
                        with_commas(dropped(DropReason::Tuck)), with_commas(dropped(DropReason::Level)),
                        with_commas(dropped(DropReason::AboveTop)), with_commas(dataset.repeated), out_));
    }

    std::vector<std::string> paths_;
    std::string out_;
    std::string picture_path_;
    DatasetOptions options_;
    bool no_augment_ = false;
    std::string input_ = "article";
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> dataset_command() { return std::make_unique<DatasetCommand>(); }

}  // namespace longbar::cli
