"""Writes a made-up shop's orders, and its loyalty app's export with the usual faults."""
import random
from datetime import date, timedelta
from pathlib import Path

FIRST, LAST = date(2024, 1, 1), date(2025, 11, 30)
Order = tuple[date, int, float]
dice = random.Random(7)


def orders_of(customer: int) -> list[Order]:
    day = FIRST + timedelta(max(0, dice.randrange(-250, 640)) + dice.randrange(60))
    leaves = min(LAST, day + timedelta(dice.expovariate(1 / 700)))
    gap, size = dice.lognormvariate(4.3, 0.8), dice.lognormvariate(4.0, 0.5)
    orders = []
    while day <= leaves:
        amount = round(size * dice.lognormvariate(0, 0.4), 2)
        orders.append((day, customer, amount))
        if dice.random() < 0.02:
            orders.append((min(LAST, day + timedelta(9)), customer, -amount))
        day += timedelta(1 + int(dice.expovariate(1 / gap)))
    return orders


def tier(amounts: list[float]) -> str:
    return "Gold" if sum(amounts) >= 1000 else "Silver" if sum(amounts) >= 350 else "Member"


def app_tier(orders: list[Order]) -> str:
    """Twelve months' spend, but the app misses refunds, and is a month late for some."""
    start = date(2024, 11, 1) if dice.random() < 0.3 else date(2024, 12, 1)
    return tier([amount for day, _, amount in orders if day >= start and amount > 0])


customers = {number: orders_of(number) for number in range(1001, 1401)}
rows = sorted(order for orders in customers.values() for order in orders)
here = Path(__file__).parent
(here / "orders.csv").write_text(
    "Date,Customer ID,Billing email,Total\n" + "".join(f"{day},{who},c{who}@example.com,{amount:.2f}\n" for day, who, amount in rows)
)
tiers = {who: app_tier(orders) for who, orders in customers.items()} | {9001: "Gold"}
(here / "app.csv").write_text("Customer ID,VIP tier\n" + "".join(f"{who},{name}\n" for who, name in tiers.items()))
