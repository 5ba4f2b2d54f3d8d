#pragma once

#include <functional>
#include <string>
#include <vector>

#include "net/cnn_model.hpp"
#include "runs/budget.hpp"
#include "runs/long_run.hpp"
#include "train/cnn/curve.hpp"
#include "train/cnn/training_sample.hpp"

namespace longbar {

inline constexpr std::int64_t kArticleSteps = 75'000;

// One run of `train cnn`. The defaults are the article's recipe; each field is the flag of its name.
struct CnnJob {
    std::vector<std::string> data;   // one dataset, or game records; may be empty if there is a teacher
    std::optional<Dataset> dataset;  // what those files hold, if the caller has read them
    std::string out;                 // the model; its curves and checkpoint go beside it

    std::string from;    // a model to start from, by name or path
    std::string layers;  // see parse_architecture; by default those of `from`, or the first named list
    std::string input;   // see CnnInput; by default that of `from`, or the article's

    Budget budget;  // steps or seconds
    int batch = 64;
    double rate = 0.0005;
    double weight_decay = 0;
    bool decay = false;              // lower the rate steadily to zero
    std::string optimizer = "adam";  // or "muon"
    std::string precision = "auto";  // "fp32", "bf16", or bf16 where the CPU has it
    double leaky_split = 0;          // the share of the augmented samples to set aside as well
    std::uint64_t seed = 1;

    std::string teacher;  // a player that plays and labels fresh games, by name or path
    int search = 0;       // the teacher's
    Teaching teaching;
    double mix = 0.5;  // with both, the share of each batch that comes from the data

    // With both: these many steps on the data alone come first, and the teacher then only corrects that network.
    int style_steps = 0;

    std::string command;  // what the history and the checkpoint call the job, if it is not `train cnn`
    std::string credit;   // for the model's history: whose games these are
    Checkpointing checkpointing;

    std::string csv_path() const;
    std::string plot_path() const;
};

// Refuses settings that do not go together and outputs that cannot be written, without starting anything.
// Whoever fills in the job checks the ranges of its numbers.
Status check_cnn_job(const CnnJob& job, Context& context);

// The network that the job starts from.
Result<CnnModel> first_network(const CnnJob& job);

// The flags that decide what the job learns, but for its length.
std::string recipe_of(const CnnJob& job);

struct CnnProgress {
    std::int64_t step = 0;
    double fraction_done = 0;  // below 1 in a result if the job was stopped
    double seconds = 0;        // with those before a resume
    std::vector<CnnCurvePoint> curve;
    std::string layers;
    std::size_t parameters = 0;
    bool bf16 = false;

    CnnCurvePoint last_point() const { return curve.empty() ? CnnCurvePoint{} : curve.back(); }
};

// Called on the training thread before every step. False stops the job, which saves its work as at the end.
using CnnWatcher = std::function<bool(const CnnProgress&)>;

// Trains, and writes the model, the curves and the checkpoint every half minute and at the end.
Result<CnnProgress> train_cnn(const CnnJob& job, Context& context, const CnnWatcher& watcher = {});

// Fails, saying how to get it, if this build has no trainer and no ONNX export.
Status check_cnn_training_built();

}  // namespace longbar
