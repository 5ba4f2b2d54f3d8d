#include "jobs/train/evolve.hpp"

#include "api/json.hpp"
#include "host/files.hpp"
#include "jobs/files/file_check.hpp"

namespace longbar::jobs {

api::Flags EvolveRequest::flags() {
    return api::Flags{
               api::required(api::names_output(
                   {"--out", &out, "The weights to write; their log (.curve.csv) and .checkpoint go beside them"})),
               api::names_output({"--log", &log, "Write the log of the generations here"}),
           } +
           evolve.flags() + api::checkpoint_flags(checkpointing);
}

Result<Evolved> evolve(EvolveRequest request, Context& context) {
    LONGBAR_CHECK(check_values(request.flags()));
    if (request.log.empty()) request.log = with_extension(request.out, kCurveExtension);
    request.checkpointing = request.checkpointing.beside(request.out);
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_TRY(evolution, api::start_evolution(request.evolve, context));
    const RunIdentity identity = evolution.identity();
    LONGBAR_TRY(run, LongRun::shared(context, request.checkpointing, identity.command));
    if (run.leads()) {
        LONGBAR_CHECK(check_output_of_kind(request.out, ".json"));
        LONGBAR_CHECK(check_output_of_kind(request.log, ".csv"));
    }
    LONGBAR_CHECK(run.resume(identity, [&](StateReader& reader) { return evolution.restore(reader); }));
    const auto save = [&]() -> Status {
        LONGBAR_CHECK(run.save(identity, [&](StateWriter& writer) { evolution.save(writer); }));
        LONGBAR_CHECK(write_file(request.out, format_weights(evolution.best())));
        return write_file(request.log, format_csv(evolution.curve()));
    };
    LONGBAR_CHECK(api::evolve(request.evolve, evolution, run, save));
    const double seconds = run.seconds();
    LONGBAR_CHECK(run.finish(fmt::format("; {} holds the best player so far", request.out)));
    return Evolved{std::move(evolution), request.out, request.log, seconds, run.leads()};
}

api::Json json_of(const Evolved& evolved) {
    api::Json json{{"out", evolved.out}, {"log", evolved.log}, {"seconds", evolved.seconds}};
    json.update(api::json_of(evolved.evolution));
    return json;
}

}  // namespace longbar::jobs
