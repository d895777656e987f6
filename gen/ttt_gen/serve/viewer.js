import { THREE, GLTFLoader } from "nicegui-scene";

// Keeps the old model on screen until the new one has loaded, so that a drag does not flicker.
export default class Model {
  mesh = new THREE.Group();
  latest = 0;

  create_mesh(sceneId, url, backdrop) {
    // The scene's own light is nearly flat. This one rides with the camera, so faces stay distinct as it orbits.
    const { scene, camera } = getElement(sceneId);
    this.scene = scene;
    scene.children.filter((child) => child.isLight).forEach((light) => (light.intensity *= 0.4));
    const key = new THREE.DirectionalLight(0xffffff, 2.3);
    key.position.set(-4, 4, 0);
    scene.add(camera.add(key));
    if (url) this.show(url, backdrop);
    return this.mesh;
  }

  async show(url, backdrop) {
    const turn = ++this.latest;
    const loaded = await new GLTFLoader().loadAsync(url).catch(() => null); // gone, if newer ones replaced it
    if (!loaded || turn !== this.latest) return;
    this.mesh.traverse((child) => {
      child.geometry?.dispose();
      child.material?.dispose();
    });
    this.mesh.clear().add(loaded.scene);
    this.scene.background = new THREE.Color(backdrop);
  }
}
