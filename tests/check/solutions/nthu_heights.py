"""Only the height of each column matters. Rows count upward."""

for _ in range(int(input())):
    height, width = map(int, input().split())
    field, tall, alive = {}, [0] * width, True
    rows, columns, left = map(int, input().split())
    while rows > 0:
        art = [input() for _ in range(rows)][::-1]
        base = 0
        for c in range(columns):
            gap = 0
            while art[gap][c] == ".":
                gap += 1
            base = max(base, tall[left + c] - gap)
        alive = alive and base + rows <= height
        for r in range(rows):
            for c in range(columns):
                if alive and art[r][c] != ".":
                    field[base + r, left + c] = art[r][c]
                    tall[left + c] = base + r + 1
        rows, columns, left = map(int, input().split())
    for r in range(height - 1, -1, -1):
        print("".join(field.get((r, c), ".") for c in range(width)))
