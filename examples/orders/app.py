import json
import sys

from shop import handle_order


def audit(line):
    print(line, file=sys.stderr)


def serve(request):
    """Answer one request. Its card number must stay out of the audit log."""
    order = {"item": request["item"], "card": request["card"]}
    receipt = handle_order(request["ref"], json.dumps(order))
    audit(f"order {receipt.key}: {order['item']}")
    return {"order": receipt.key, "bytes": receipt.size}


if __name__ == "__main__":
    print(serve({"ref": " 1042 ", "item": "teapot", "card": "4111 1111 1111 1111"}))
