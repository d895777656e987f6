// A picture, and a box that is dragged over it with a mouse or a finger. It tells the box once that is let go.
export default {
  template: `<div class="cropper" @pointerdown="begin" @pointermove="move" @pointerup="end" @pointercancel="drop">
    <img v-if="shown.source" :src="shown.source" alt="Your picture" draggable="false"><div :style="{ inset }"></div></div>`,
  props: { shown: Object, smallest: Number }, // a box of fewer percent each way is a tap
  data: () => ({ start: null, dragged: null }),
  watch: { shown() { if (!this.start) this.dragged = null; } },

  computed: {
    inset() {
      const [left, top, right, bottom] = this.dragged ?? this.shown.box;
      return `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
    },
  },

  methods: {
    at(event) {
      const { left, top, width, height } = this.$el.getBoundingClientRect();
      const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
      return shares.map((share) => Math.round(100 * Math.min(1, Math.max(0, share))));
    },
    begin(event) {
      this.$el.setPointerCapture(event.pointerId);
      this.start = this.at(event);
    },
    move(event) {
      if (!this.start) return;
      const [[x0, y0], [x1, y1]] = [this.start, this.at(event)];
      const isABox = Math.min(Math.abs(x1 - x0), Math.abs(y1 - y0)) >= this.smallest;
      this.dragged = isABox ? [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)] : null;
    },
    end() {
      if (this.start && this.dragged) this.$emit("crop", this.dragged.join());
      this.start = null;
    },
    drop() {
      this.start = this.dragged = null;
    },
  },
};
