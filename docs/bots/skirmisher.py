#!/usr/bin/env python3
"""A small Fireteam bot: everyone shoots the weakest enemy in reach, or else heads for the fight.

    fireteam match generated:1 --blue 'exec:python3 skirmisher.py' --red rush
"""
import json
import math
import sys


def send(message):
    print(json.dumps(message), flush=True)


hello = json.loads(sys.stdin.readline())
send({"protocol": 1, "interval": 3})
enemy_side = "red" if hello["side"] == "blue" else "blue"

for line in sys.stdin:
    seen = json.loads(line)
    if seen["type"] != "observation":
        break
    for refusal in seen["refused"]:
        if refusal["reason"] != "no_line_of_fire":
            print("refused:", refusal["message"], file=sys.stderr)

    enemies = [c for c in seen["contacts"] if c["side"] == enemy_side and c["condition"] == "standing"]
    fresh = [c for c in enemies if seen["tick"] - c["sensed_at"] < 100]
    enemy_base = seen["mission"]["bases"][["blue", "red"].index(enemy_side)]
    orders = []
    for unit, soldier in enumerate(seen["squad"]):
        if soldier["health"]["condition"] != "standing" or soldier["arms"]["hands"] != "idle":
            continue
        here = soldier["body"]["tile"]
        reach = hello["classes"][soldier["identity"]["class"]]["reach"]
        goal = min((c["tile"] for c in fresh), key=lambda tile: math.dist(here, tile), default=enemy_base)
        if goal and soldier["legs"]["course"] != {"to": goal}:
            orders.append({"unit": unit, "order": {"move": [goal, "walk"]}})
        # Of several orders the last legal one stands, so the weakest target goes last.
        targets = [c for c in enemies if c["in_sight"] and math.dist(here, c["tile"]) <= reach]
        for target in sorted(targets, key=lambda c: -c["health"]):
            why = f"they are in reach, with {target['health']}% health"
            orders.append({"unit": unit, "order": {"attack": target["id"]}, "why": why})
    send({"tick": seen["tick"], "orders": orders})
