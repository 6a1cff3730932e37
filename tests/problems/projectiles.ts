const { hypot } = Math;

export default {
  "monkey-and-hunter": ({ v, d, h, g }) => {
    const time = hypot(d, h) / v;
    const fall = (g * time ** 2) / 2;
    return fall < h ? { time, fall, sag: fall } : { time: NaN, fall: NaN, sag: NaN };
  },
};
