"""A scrolling background in a window. Run it from the top of the checkout."""

import pygame

import crankie

screen = pygame.display.set_mode((960, 540), pygame.RESIZABLE)
backdrop = crankie.load("scenes/side-scroller/scene.toml")
clock = pygame.time.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    backdrop.step(clock.tick(60) / 1000)
    backdrop.draw(screen)
    pygame.display.flip()
