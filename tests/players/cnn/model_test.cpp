#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "core/drops.hpp"
#include "players/cnn/by_sight.hpp"
#include "players/cnn/cnn_player.hpp"
#include "players/make_player.hpp"
#include "support/nets.hpp"

namespace longbar {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

std::vector<float> floats_of(const TensorFile& file, const std::string& name) {
    const Tensor& tensor = file.tensors.at(name);
    std::vector<float> values(tensor.bytes.size() / sizeof(float));
    EXPECT_TRUE(file.get<float>(name, tensor.shape, values));
    return values;
}

// The plain twin of the forward pass. It works from the file alone, and orders values as PyTorch does.
struct PlainImage {
    Extent extent;
    std::vector<float> values = std::vector<float>(extent.size());

    float& at(int c, int y, int x) { return values[(c * extent.rows + y) * extent.columns + x]; }
};

PlainImage plain_product(const TensorFile& file, const Layer& layer, PlainImage in, Extent extent) {
    const auto weights = floats_of(file, layer.name + ".weight");
    const auto bias = floats_of(file, layer.name + ".bias");
    PlainImage out{extent};
    for (int i = 0; i < extent.size(); ++i) {
        const int filter = i / extent.pixels();
        double sum = bias[filter];
        for (int k = 0; k < layer.window.size(); ++k) {
            const int y =
                i / extent.columns % extent.rows + k / layer.window.columns % layer.window.rows - layer.pad_rows;
            const int x = i % extent.columns + k % layer.window.columns - layer.pad_columns;
            if (y < 0 || y >= in.extent.rows || x < 0 || x >= in.extent.columns) continue;
            sum += weights[filter * layer.window.size() + k] * in.at(k / layer.window.pixels(), y, x);
        }
        out.values[i] = static_cast<float>(sum);
    }
    return out;
}

std::vector<float> plain_logits(const CnnModel& model, const CnnPicture& picture) {
    const TensorFile file = to_tensor_file(model);
    PlainImage in{model.net.layers.front().in};
    for (int i = 0; i < in.extent.size(); ++i) in.values[i] = picture.lit(i / 400, i / 20 % 20, i % 20) ? 1 : 0;
    for (const Layer& layer : model.net.layers) {
        PlainImage out{layer.out};
        if (layer.kind == LayerKind::Pool) {
            for (int i = 0; i < layer.out.size(); ++i) {
                const int c = i / layer.out.pixels();
                const int y = 2 * (i / layer.out.columns % layer.out.rows);
                const int x = 2 * (i % layer.out.columns);
                out.values[i] =
                    std::max({in.at(c, y, x), in.at(c, y + 1, x), in.at(c, y, x + 1), in.at(c, y + 1, x + 1)});
            }
        } else if (layer.kind == LayerKind::Context) {
            const auto both = plain_product(file, layer, in, {1, 1, layer.filters}).values;
            out.values = floats_of(file, layer.name + ".place");
            for (int i = 0; i < layer.out.size(); ++i) {
                const int c = i / layer.out.pixels();
                out.values[i] += in.values[i] * (1 + both[c]) + both[layer.out.channels + c];
            }
        } else {
            out = plain_product(file, layer, in, layer.out);
        }
        for (float& value : out.values) value = layer.relu ? std::max(value, 0.0F) : value;
        in = out;
    }
    return in.values;
}

TEST(Forward, EqualsItsPlainTwinOnEveryInstructionSet) {
    Random random(1);
    for (const auto* layers : kSmallNets) {
        for (const CnnInput input : {CnnInput::Article, CnnInput::Full}) {
            const CnnModel model = noisy_cnn(layers, input);
            const CnnPicture picture = picture_of(random_situation(random), input);
            const auto expected = plain_logits(model, picture);
            for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                EXPECT_THAT(CnnForward(model).logits(picture), Pointwise(FloatNear(1e-4), expected))
                    << layers << " on " << hwy::TargetName(target);
            }
            hwy::SetSupportedTargetsForTest(0);
        }
    }
}

TEST(Forward, PlainPartsOfAPictureComeOutAsIfComputed) {
    Random random(4);
    const CnnModel model = noisy_cnn("conv2,conv2:5x3p,conv2:2x3,conv2", CnnInput::Full);
    for (const int height : {0, 1, 3, 12, 20}) {
        Situation situation = random_situation(random);
        situation.board.columns.fill((Column{1} << height) - 1);
        const CnnPicture picture = picture_of(situation, CnnInput::Full);
        EXPECT_THAT(CnnForward(model).logits(picture), Pointwise(FloatNear(1e-4), plain_logits(model, picture)));
    }
}

TEST(Layers, TheReferenceNetHasItsPublishedSize) {
    EXPECT_EQ(parse_architecture("reference", CnnInput::Article)->parameters, 486'156);
    EXPECT_EQ(parse_architecture("Conv8, pool", CnnInput::Article)->text, "conv8,pool,dense44");
}

TEST(Layers, MistakesAreNamed) {
    for (const auto& [layers, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "no layers"},
             {"conv8,lstm", "layer 2, 'lstm': expected convN"},
             {"conv0", "a width from 1"},
             {"dense8x", "a width from 1"},
             {"conv8:3", "expected a size"},
             {"conv8:2x3p", "odd sizes"},
             {"conv8:21x1", "only 20x20"},
             {"dense8,pool", "only 1x1"},
             {"context", "a multiple of 16"},
             {"conv4096,dense4096", "at most 16,000,000 weights"},
         }) {
        EXPECT_THAT(parse_architecture(layers, CnnInput::Article).error().message, HasSubstr(cause));
    }
}

TEST(ModelFile, KeepsEverything) {
    CnnModel model = noisy_cnn(kSmallNets[1], CnnInput::Full);
    model.history = "by hand";
    const CnnModel read = parse_cnn(format_tensor_file(to_tensor_file(model))).value();
    EXPECT_EQ(read.parameters, model.parameters);
    EXPECT_EQ(read.net.layers, model.net.layers);
    EXPECT_EQ(read.history, "by hand");
}

TEST(ModelFile, OneFromElsewhereNeedsNoMetadataAndMayHaveSixteenBitWeights) {
    TensorFile file = to_tensor_file(noisy_cnn("reference", CnnInput::Article));
    file.metadata = {{"format", "pt"}};
    file.tensors["conv1.bias"] = {"F16", {32}, std::string(60, '\0') + std::string("\x00\xC1\x00\x02", 4)};
    file.tensors["conv2.bias"] = {"BF16", {32}, std::string(62, '\0') + "\xC0\x3F"};
    const CnnModel model = cnn_from_tensor_file(file).value();
    EXPECT_EQ(model[model.net.layers[0].bias][30], -2.5F);
    EXPECT_EQ(model[model.net.layers[0].bias][31], 0x1p-15F);
    EXPECT_EQ(model[model.net.layers[1].bias][31], 1.5F);
    EXPECT_TRUE(make_player(format_tensor_file(file)));
}

TEST(ModelFile, WrongOnesAreRefused) {
    const auto error_after = [](const std::function<void(TensorFile&)>& change) {
        TensorFile file = to_tensor_file(noisy_cnn("conv2,dense3", CnnInput::Article));
        change(file);
        return make_player(format_tensor_file(file)).error().message;
    };
    EXPECT_EQ(error_after([](auto& file) { file.metadata["layers"] = "conv4,dense3"; }),
              "the tensor 'conv1.weight' is F32 [2, 1, 3, 3]; expected F32 [4, 1, 3, 3]");
    EXPECT_THAT(error_after([](auto& file) { file.metadata["version"] = "2"; }), HasSubstr("version is '2'"));
    EXPECT_THAT(error_after([](auto& file) { file.metadata.erase("layers"); }), HasSubstr("no 'layers'"));
    EXPECT_THAT(error_after([](auto& file) { file.tensors.erase("dense2.bias"); }), HasSubstr("is missing"));
    EXPECT_THAT(error_after([](auto& file) { file.tensors["norm"] = {"U8", {1}, "x"}; }), HasSubstr("7 tensors"));
    EXPECT_THAT(error_after([](auto& file) { file.tensors["conv1.bias"].bytes.assign(8, '\xFF'); }),
                HasSubstr("not a finite number"));
}

TEST(ModelFile, WideningToTheFullInputChangesNoOutput) {
    Random random(2);
    for (const auto* layers : kSmallNets) {
        const CnnModel model = noisy_cnn(layers, CnnInput::Article);
        const CnnPicture picture = picture_of(random_situation(random), CnnInput::Full);
        EXPECT_THAT(CnnForward(widened(model, CnnInput::Full).value()).logits(picture),
                    Pointwise(FloatNear(1e-5), CnnForward(model).logits(picture)));
    }
}

TEST(CnnPlayer, PlaysTheLikeliestPossibleActionAndNeverATuck) {
    CnnModel model{parse_architecture("dense44", CnnInput::Article).value()};
    model.parameters.resize(model.net.parameters);
    const auto bias = model[model.net.layers[0].bias];
    bias[0] = 9;     // outside the wall
    bias[1] = 8;     // the column of the tuck
    bias[5] = 7.5F;  // these two are one move
    bias[33 + 5] = 7.75F;
    const CnnPlayer player(model);
    const Situation situation{.board = drawn_board("##........"
                                                   ".........."
                                                   ".........."),
                              .piece = Piece::O};
    const Move tuck{spawn_placement(Piece::O).moved(-4, 18)};
    MoveList moves = straight_drops(situation.board, Piece::O);
    moves.push_back(tuck);
    std::vector<Rating> ratings(moves.size());
    player.rate(situation, moves, ratings);
    EXPECT_EQ(action_of(moves[player.choose(situation, moves)].placement), 5);
    EXPECT_EQ(std::ranges::min_element(ratings), ratings.end() - 1);
    EXPECT_NEAR(player.shown(ratings[1]) + player.shown(ratings[0]), player.outputs({})[1], 1e-3);
}

TEST(CnnPlayer, RatesTheSameFromTheScreenInEveryPaletteAndAtEveryHeight) {
    Random random(3);
    for (int round = 0; round < 2 * (kMaxLevel + 1); ++round) {
        const CnnModel model = noisy_cnn("dense8", round % 2 == 0 ? CnnInput::Article : CnnInput::Full);
        const CnnPlayer direct(model);
        const auto by_sight = seeing_only_the_screen(std::make_unique<CnnPlayer>(model)).value();
        Situation situation = random_situation(random);
        situation.level = round / 2;
        if (round % 7 == 0) situation.next.reset();
        situation.board = random_board(random, kRows);
        const MoveList moves = straight_drops(situation.board, situation.piece);
        std::vector<Rating> expected(moves.size());
        std::vector<Rating> seen(moves.size());
        direct.rate(situation, moves, expected);
        by_sight->rate(situation, moves, seen);
        ASSERT_EQ(seen, expected) << situation.board;
        const Situation read = seen_on_screen(situation, CnnInput::Full);
        ASSERT_EQ(read.level, situation.level);
        ASSERT_EQ(read.next, situation.next);
    }
}

}  // namespace
}  // namespace longbar
