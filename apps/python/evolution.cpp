#include "api/evaluate.hpp"
#include "api/evolve.hpp"
#include "call.hpp"

namespace longbar::python {

namespace {

nb::tuple evaluate(const Input<double, 2>& weights, const Settings& settings, int threads) {
    const auto request = request_of<api::EvaluateRequest>(settings);
    std::vector<Genes> rows;
    rows.reserve(weights.shape(0));
    for (std::size_t row = 0; row < weights.shape(0); ++row) {
        rows.emplace_back(weights.data() + row * weights.shape(1), weights.data() + (row + 1) * weights.shape(1));
    }
    Call call(threads);
    const std::vector<Performance> played = call.run([&] { return api::evaluate(request, rows, call); });
    return nb::make_tuple(array_of<std::int64_t>(played, &Performance::lines),
                          array_of<std::int64_t>(played, &Performance::deaths),
                          array_of<double>(played, &Performance::lines_per_game));
}

struct Breeding {
    api::EvolveRequest request;
    Evolution evolution;
};

void run(Breeding& breeding, int threads, nb::handle progress) {
    Call call(threads, progress);
    call.run([&] {
        LongRun run(call, {}, kSaveOften);
        return api::evolve(breeding.request, breeding.evolution, run, [] { return Status(); });
    });
}

Array<double> population_of(const Breeding& breeding) {
    const std::vector<Genes>& all = breeding.evolution.population();
    auto weights = new_array<double>({all.size(), all.front().size()});
    double* out = weights.data();
    for (const Genes& genes : all) out = std::ranges::copy(genes, out).out;
    return weights;
}

void breed(Breeding& breeding, const Input<double, 2>& fitness) {
    if (fitness.shape(1) != 2) raise({"expected two measures of each individual"});
    std::vector<Merits> merits;
    merits.reserve(fitness.shape(0));
    for (std::size_t row = 0; row < fitness.shape(0); ++row) merits.push_back({fitness(row, 0), fitness(row, 1)});
    value_of(breeding.evolution.breed(merits));
}

}  // namespace

void bind_evolution(nb::module_& module) {
    module.def("evaluate", evaluate);
    nb::class_<Breeding>(module, "Breeding")
        .def(nb::new_([](const Settings& settings) {
            const auto request = request_of<api::EvolveRequest>(settings);
            HostContext context(1);
            return new Breeding{request, value_of(api::start_evolution(request, context))};
        }))
        .def("run", run, nb::arg(), nb::arg().none())
        .def("population", population_of)
        .def("breed", breed)
        .def("best", [](const Breeding& self) { return format_weights(self.evolution.best()); });
}

}  // namespace longbar::python
