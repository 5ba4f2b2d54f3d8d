"""PPO on afterstates, in the style of CleanRL: one set of weights scores each open action by its features."""

import argparse
from typing import Any, NamedTuple

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray

import longbar

GAMES, STEPS = 256, 32  # of a rollout
EPOCHS, MINIBATCHES = 2, 4
DISCOUNT, LAMBDA, CLIP = 0.99, 0.9, 0.2
TRAINING_HEIGHT = 7  # on a short board even a good player dies often, and so goes on learning
FEATURES = len(longbar.feature_names("dt"))


class Agent:
    def __init__(self) -> None:
        self.actor = torch.nn.Linear(FEATURES, 1, bias=False)
        torch.nn.init.zeros_(self.actor.weight)
        self.critic = torch.nn.Sequential(torch.nn.Linear(FEATURES + 1, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1))

    def logits(self, features: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        """The features are [games, actions, features], and the masks [games, actions]."""
        return self.actor(features).squeeze(-1).masked_fill(~masks, -1e9)

    def value(self, features: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        """It judges a position by how many actions are open, and by their mean features."""
        count = masks.sum(1, keepdim=True)
        return self.critic(torch.cat([features.sum(1) / count.clamp(min=1), count], 1) / 10).squeeze(-1)


class Rollout(NamedTuple):
    features: torch.Tensor
    masks: torch.Tensor
    actions: torch.Tensor
    log_chances: torch.Tensor
    advantages: torch.Tensor
    returns: torch.Tensor


def roll_out(agent: Agent, envs: Any, seen: NDArray[np.float32]) -> tuple[Rollout, NDArray[np.float32], float]:
    """Also gives the last observations, and the lines cleared for each death."""
    taken, outcomes = [], []
    for _ in range(STEPS):
        features, masks = torch.from_numpy(seen), torch.from_numpy(envs.action_masks())
        policy = torch.distributions.Categorical(logits=agent.logits(features, masks), validate_args=False)
        actions = policy.sample()
        seen, lines, lost, _, _ = envs.step(actions.numpy())
        taken.append((features, masks, actions, policy.log_prob(actions), agent.value(features, masks)))
        outcomes.append((torch.from_numpy(lines).float(), torch.from_numpy(lost)))
    features, masks, actions, log_chances, values = map(torch.stack, zip(*taken, strict=True))
    lines, lost = map(torch.stack, zip(*outcomes, strict=True))

    advantages = torch.zeros_like(values)
    later_value, later = agent.value(torch.from_numpy(seen), torch.from_numpy(envs.action_masks())), 0
    for step in reversed(range(STEPS)):
        goes_on = DISCOUNT * ~lost[step]
        surprise = (1 - DISCOUNT) * lines[step] + goes_on * later_value - values[step]
        advantages[step] = later = surprise + goes_on * LAMBDA * later
        later_value = values[step]
    parts = features, masks, actions, log_chances, advantages, advantages + values
    return Rollout(*(part.flatten(0, 1) for part in parts)), seen, float(lines.sum() / lost.sum().clamp(min=1))


def loss_of(agent: Agent, batch: Rollout) -> torch.Tensor:
    log_chances = agent.logits(batch.features, batch.masks).log_softmax(1).gather(1, batch.actions[:, None])[:, 0]
    ratio = (log_chances - batch.log_chances).exp()
    advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages).mean()
    return (agent.value(batch.features, batch.masks) - batch.returns).square().mean() - gain


def train(agent: Agent, envs: Any, updates: int, seed: int) -> None:
    groups = [{"params": agent.actor.parameters(), "lr": 0.02}, {"params": agent.critic.parameters(), "lr": 0.003}]
    optimizer = torch.optim.Adam(groups)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda update: 1 - update / updates)
    seen, _ = envs.reset(seed=seed)
    for update in range(1, updates + 1):
        with torch.no_grad():
            rollout, seen, lines = roll_out(agent, envs, seen)
        for _ in range(EPOCHS):
            for rows in torch.randperm(GAMES * STEPS).chunk(MINIBATCHES):
                optimizer.zero_grad()
                loss_of(agent, Rollout(*(part[rows] for part in rollout))).backward()
                optimizer.step()
        schedule.step()
        if update % 25 == 0:
            print(
                f"{update * GAMES * STEPS:>10,} steps: {lines:,.0f} lines a game on {TRAINING_HEIGHT} rows", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=300)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)
    envs = gymnasium.make_vec(
        "longbar/Research-v0", GAMES, height=TRAINING_HEIGHT, observation="features", autoreset_mode="same_step"
    )
    agent = Agent()
    train(agent, envs, arguments.updates, arguments.seed)

    def ppo(features: NDArray[np.float32], masks: NDArray[np.bool_]) -> Any:
        return agent.logits(torch.from_numpy(features), torch.from_numpy(masks)).detach().numpy()

    players: list[longbar.PlayerLike] = [longbar.Policy(ppo, envs), "dellacherie", "dt10"]
    unseen = 10**9 + arguments.seed
    print(longbar.arena(players, rules="research", height=10, games=arguments.games, seed=unseen))


if __name__ == "__main__":
    main()
