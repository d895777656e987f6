import { THREE, GLTFLoader, OrbitControls } from "nicegui-scene";

const FIELD = 30; // degrees, top to bottom
const TURN = 0.12; // radians for one press of an arrow key
const UP = new THREE.Vector3(0, 0, 1);

// Draws only when something has changed, and keeps the old model on screen until the new one has loaded.
export default {
  template: `<div class="viewer" tabindex="0" role="img" @keydown="press"
    aria-label="The model. Arrow keys turn it, plus and minus zoom, and Home resets the view."></div>`,
  props: { shown: Object },
  watch: { shown: "load" },

  mounted() {
    this.renderer = new THREE.WebGLRenderer({ antialias: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.$el.append(this.renderer.domElement);
    this.camera = new THREE.PerspectiveCamera(FIELD);
    this.camera.up.copy(UP);
    // This light rides with the camera, so faces stay distinct as it orbits.
    const key = new THREE.DirectionalLight(0xffffff, 1.9);
    key.position.set(-0.6, 0.7, 0.6);
    this.camera.add(key, key.target);
    this.scene = new THREE.Scene().add(new THREE.AmbientLight(0xffffff, 1.0), this.camera);
    this.controls = new OrbitControls(this.camera, this.renderer.domElement);
    this.controls.addEventListener("change", this.draw);
    this.renderer.domElement.style.touchAction = "pan-y"; // a swipe up or down still scrolls the page
    new ResizeObserver(this.resize).observe(this.$el);
    this.latest = 0;
    this.load();
  },

  methods: {
    async load() {
      const [turn, shown] = [++this.latest, this.shown];
      const loaded = shown && (await new GLTFLoader().loadAsync(shown.url).catch(() => null)); // gone, if replaced
      if (!loaded || turn !== this.latest) return;
      this.model?.removeFromParent().traverse((child) => {
        child.geometry?.dispose();
        child.material?.dispose();
      });
      this.scene.add((this.model = loaded.scene));
      this.scene.background = new THREE.Color(shown.backdrop);
      const before = this.ball;
      this.box = new THREE.Box3().setFromObject(this.model);
      this.ball = this.box.getBoundingSphere(new THREE.Sphere());
      if (shown.view !== this.view) this.reset();
      else if (Math.abs(this.ball.radius / before.radius - 1) > 0.02) this.frame(this.offset());
      this.view = shown.view;
      this.render();
      Object.assign(this.$el.dataset, { drawn: shown.url, view: shown.view, standIn: shown.standIn });
    },

    offset() {
      return this.camera.position.clone().sub(this.controls.target);
    },

    reset() {
      const [turn, tilt] = [this.shown.azimuth, this.shown.elevation].map(THREE.MathUtils.degToRad);
      this.frame(new THREE.Vector3(Math.sin(turn) * Math.cos(tilt), -Math.cos(turn) * Math.cos(tilt), Math.sin(tilt)));
    },

    // From this side, as near as shows every corner of the model's box.
    frame(toward) {
      toward.normalize();
      const right = UP.clone().cross(toward).normalize();
      const [above, slope] = [toward.clone().cross(right), Math.tan(THREE.MathUtils.degToRad(FIELD / 2)) * 0.92];
      let distance = 0;
      for (let index = 0; index < 8; index++) {
        const ends = ["x", "y", "z"].map((axis, bit) => ((index >> bit) & 1 ? this.box.max : this.box.min)[axis]);
        const corner = new THREE.Vector3(...ends).sub(this.ball.center);
        const across = Math.max(Math.abs(corner.dot(right)) / this.camera.aspect, Math.abs(corner.dot(above)));
        distance = Math.max(distance, corner.dot(toward) + across / slope);
      }
      Object.assign(this.camera, { near: distance / 50, far: distance * 50 }).updateProjectionMatrix();
      this.controls.target.copy(this.ball.center);
      this.place(toward.multiplyScalar(distance));
    },

    place(offset) {
      this.camera.position.copy(this.controls.target).add(offset);
      this.controls.update();
      this.draw();
    },

    press(event) {
      const offset = this.offset();
      const right = UP.clone().cross(offset).normalize();
      const nearer = () => offset.multiplyScalar(0.88);
      const move = {
        ArrowLeft: () => offset.applyAxisAngle(UP, -TURN),
        ArrowRight: () => offset.applyAxisAngle(UP, TURN),
        ArrowUp: () => offset.applyAxisAngle(right, offset.angleTo(UP) > 2 * TURN ? -TURN : 0),
        ArrowDown: () => offset.applyAxisAngle(right, offset.angleTo(UP) < Math.PI - 2 * TURN ? TURN : 0),
        "+": nearer,
        "=": nearer,
        "-": () => offset.divideScalar(0.88),
      }[event.key];
      if (!this.model || event.ctrlKey || event.metaKey || !(move || event.key === "Home")) return;
      event.preventDefault();
      move ? this.place(move()) : this.reset();
    },

    resize() {
      const { clientWidth: width, clientHeight: height } = this.$el;
      if (!width || !height) return;
      this.renderer.setSize(width, height, false);
      this.camera.aspect = width / height;
      if (this.model) this.frame(this.offset());
    },

    draw() {
      this.pending ??= requestAnimationFrame(this.render);
    },

    render() {
      cancelAnimationFrame(this.pending);
      this.pending = null;
      this.renderer.render(this.scene, this.camera);
      this.$el.dataset.eye = this.offset().toArray().map(Math.round);
    },
  },
};
