# The npm package, and what is made from it.

build_web() {
  npm run --prefix web build
}

web() {
  cd web
  npm run check
  npm run lint
  npm test
}

creator() {
  cd integrations/cocos-creator
  npm run build
  npm run check
  npm run lint
}

studio() {
  cd studio
  npm run build
  npm run check
  npm run lint
  npm test
}
