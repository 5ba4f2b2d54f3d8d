#include "cli/command.hpp"

namespace longbar::cli {

// Each is defined in the file of its name.
std::unique_ptr<Command> arena_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> bridge_command();
std::unique_ptr<Command> convert_command();
std::unique_ptr<Command> dataset_command();
std::unique_ptr<Command> demo_command();
std::unique_ptr<Command> evolve_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> imitate_command();
std::unique_ptr<Command> lifespan_command();
std::unique_ptr<Command> lua_command();
std::unique_ptr<Command> manual_command();
std::unique_ptr<Command> match_command();
std::unique_ptr<Command> move_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> puzzles_command();
std::unique_ptr<Command> review_command();
std::unique_ptr<Command> rom_command();
std::unique_ptr<Command> scrape_command();
std::unique_ptr<Command> serve_command();
std::unique_ptr<Command> trace_command();
std::unique_ptr<Command> train_cnn_command();
std::unique_ptr<Command> train_value_command();
std::unique_ptr<Command> window_command();

std::vector<CommandEntry> all_commands() {
    std::vector<CommandEntry> all;
    all.push_back({"demo", "Evolve a player from nothing, then let it max out NES Tetris", demo_command()});
    all.push_back({"play", "Play one game, drawn live on a terminal", play_command()});
    all.push_back({"arena", "Play many games, or compare players on the same pieces", arena_command()});
    all.push_back({"move", "Rate every move of one position", move_command()});
    all.push_back({"scrape", "Read the games in a video, or the fields in a picture", scrape_command()});
    all.push_back({"convert", "Convert games between .games, .csv and video, and from .ngf", convert_command()});
    all.push_back({"review", "Grade each move of a video or a record", review_command()});
    all.push_back({"puzzles", "Print positions with one clearly best move, for your hands", puzzles_command()});
    all.push_back({"imitate", "Make a bot that plays like the person in videos or records", imitate_command()});
    all.push_back({"evolve", "Evolve the weights of a linear player", evolve_command()});
    all.push_back({"lifespan", "Estimate the mean length of very long games", lifespan_command()});
    all.push_back({"bench", "Measure speeds, and print the signature of fixed games", bench_command()});
    all.push_back({"serve", "Watch, play, train and review in the browser", serve_command()});
    all.push_back({"trace", "Replay the buttons of a trace on the console", trace_command()});
    all.push_back({"dataset", "Split games, fill their gaps and augment them for a CNN", dataset_command()});
    all.push_back({"match", "Count how often a player picks the recorded move", match_command()});
    all.push_back({"export", "Write a CNN as an ONNX file", export_command()});
    all.push_back({"train", "Train a network", nullptr});
    all.push_back({"train cnn", "Train a CNN to play like recorded games or a teacher", train_cnn_command()});
    all.push_back(
        {"train value", "Train a value network like champion or marathon by self-play", train_value_command()});
    all.push_back({"rom", "Play the original game in the built-in emulator", rom_command()});
    all.push_back({"lua", "Write a script that plays in Mesen, BizHawk or FCEUX", lua_command()});
    all.push_back({"bridge", "Play in Mesen, BizHawk or FCEUX with any player", bridge_command()});
    all.push_back({"window", "Watch a bot or play in a desktop window", window_command()});
    all.push_back({"manual", "Print the man page, or the completion script for bash", manual_command()});
    return all;
}

}  // namespace longbar::cli
