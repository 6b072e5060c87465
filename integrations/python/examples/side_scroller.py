"""A biplane between the layers. Space brings a haze. Run it from the top of the checkout."""

import pygame

import crankie

screen = pygame.display.set_mode((800, 450))
backdrop = crankie.load("scenes/side-scroller/scene.toml")
clock = pygame.time.Clock()
while not pygame.event.peek(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            backdrop.set_speed(4, layer="ground", ramp=2)
            backdrop.set_haze("hills", "#abc8", ramp=2)
        elif event.type == pygame.KEYUP and event.key == pygame.K_SPACE:
            backdrop.set_speed(1, layer="ground", ramp=2)
            backdrop.set_haze("hills", None, ramp=2)
    backdrop.step(clock.tick(60) / 1000)
    backdrop.draw(screen, last="ground")
    pygame.draw.circle(screen, "red", backdrop.to_screen((700, 340), "ground"), 12)
    backdrop.draw_sprite(screen, "biplane", (160, 120))
    backdrop.draw(screen, first="tufts")
    pygame.display.flip()
