"""Writes one small catalogue and one small volume as other programs do. Run it here.

It needs NumPy, h5py, hdf5plugin, Astropy, pandas and PyTables.
"""
import gzip
import struct
from pathlib import Path

import astropy.units as u
import h5py
import hdf5plugin
import numpy as np
import pandas as pd
from astropy.cosmology.units import littleh
from astropy.io import fits
from astropy.table import QTable, Table

# The same formulae are in FormatsTest. The box is 60 Mpc/h wide, at z = 1.
COUNT, BOX, A, H = 12, 60.0, 0.5, 0.7
row = np.arange(COUNT)
pos = np.stack([5.0 * row + 0.25, 5.0 * (5 * row % COUNT) + 1.5, 5.0 * (7 * row % COUNT) + 2.75], axis=1)
vel = np.stack([10.0 * row, -20.0 * row, 300.0 - row], axis=1)
mass = 1e12 * (row + 1)
matrix = np.c_[pos, mass, vel]
CHUNKS = [slice(0, 5), slice(5, 5), slice(5, COUNT)]
cube = np.fromfunction(lambda x, y, z: 100 * x + 10 * y + z, (6, 5, 4))


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)


def lines(rows, separator=" "):
    return "".join(separator.join(f"{value:.10g}" for value in values) + "\n" for values in rows)


def block(path, values=None, **attributes):
    attributes = {name: np.atleast_1d(value) for name, value in attributes.items()}
    put(f"{path}/attr-v2", "".join(
        f"{name} {value.dtype.str} {value.size} {value.tobytes().hex().upper()} #HUMANE [ ]\n"
        for name, value in attributes.items()))
    if values is not None:
        header = f"DTYPE: {values.dtype.str}\nNMEMB: {values[0].size}\nNFILE: 2\n"
        for number, part in enumerate(np.array_split(values, 2)):
            put(f"{path}/{number:06X}", part.tobytes())
            header += f"{number:06X}: {len(part)} : {sum(part.tobytes())} : 0\n"
        put(f"{path}/header", header)


put("table.csv.gz", gzip.compress(("X,Y,Z,Mass,VX,VY,VZ\n" + lines(matrix, ",")).encode(), mtime=0))
QTable({"name": ["a b"] * COUNT, **{axis: 1e3 * pos[:, i] * u.kpc / littleh for i, axis in enumerate("xyz")},
        "mass": mass / 1e10 * u.Unit(1e10 * u.Msun / littleh),
        **{"v" + axis: vel[:, i] * u.km / u.s for i, axis in enumerate("xyz")}},
       meta={"BoxSize": BOX * u.Mpc / littleh, "redshift": 1.0}).write("table.ecsv", overwrite=True)
vectors = Table({"name": ["ab"] * COUNT, "central": mass > 0, "Position": pos / H * u.Mpc,
                 "Velocity": 1e3 * vel * u.m / u.s, "HALO_MVIR": mass / H * u.Msun},
                meta={"LBOX": BOX, "H0": 100 * H, "REDSHIFT": 1.0})
vectors.write("vectors.fits", overwrite=True)
names = "x y z mass vx vy vz".split()
fits.TableHDU.from_columns([fits.Column(name, "E20.10", array=matrix[:, i]) for i, name in enumerate(names)]).writeto(
    "ascii.fits", overwrite=True)

records = Table(matrix, names=names).as_array()
np.save("records.npy", records)
np.save("matrix.npy", np.asfortranarray(matrix))
np.savez_compressed("arrays.npz", pos=pos, vel=vel, mass=mass, BoxSize=BOX, z=1)
np.save("cube.npy", cube)
np.save("cube-fortran.npy", np.asfortranarray(cube.astype(">i2")))
with h5py.File("plain.h5", "w") as file:
    file["cat/pos"], file["cat/log10_M"], file["BoxSize"] = pos.astype(">f4"), np.log10(mass), BOX
    file.create_dataset("cat/vel", data=vel, compression="gzip", shuffle=True)
    file.attrs["scale_factor"] = A
with h5py.File("records.h5", "w") as file:
    file["halos"] = records
with h5py.File("cube.h5", "w") as file:
    file.create_dataset("delta", data=cube, compression="gzip").attrs["BoxSize"] = [60, 50, 40]

with h5py.File("zstd.h5", "w") as file:
    file.create_dataset("pos", data=pos, **hdf5plugin.Zstd())
frame = pd.DataFrame(matrix, columns=names).astype({"mass": "f4"}).assign(id=row, central=True)
frame.to_hdf("pandas-fixed.h5", key="halos", mode="w")
with pd.HDFStore("pandas-table.h5", "w") as store:
    store.append("halos", frame, data_columns=["mass"], index=False, chunksize=COUNT, complevel=1)

# Three satellites, with masses of their own, follow the halos.
flagged = Table(np.r_[matrix, matrix[:3] * 0.9], names=names)
flagged["is_central"] = np.arange(len(flagged)) < COUNT
flagged.write("flagged.fits", overwrite=True)
np.save("flagged.npy", flagged.as_array())
with h5py.File("flagged.h5", "w") as file:
    file.update({name: flagged[name] for name in names}, is_satellite=~flagged["is_central"])

with h5py.File("gadget4-without-h.hdf5", "w") as file:
    file.create_group("Header").attrs.update(BoxSize=BOX / H, Redshift=1.0, Time=A, NumFiles=1, Ngroups_Total=COUNT)
    file.create_group("Parameters").attrs.update(HubbleParam=1.0, Hubble=100 * H, UnitLength_in_cm=3.085678e24,
                                                 UnitMass_in_g=1.989e43, UnitVelocity_in_cm_per_s=1e5)
    file.update({"Group/GroupPos": pos / H, "Group/GroupVel": A * vel, "Group/GroupMass": mass / H / 1e10})
with h5py.File("swift.hdf5", "w") as file:
    file.create_group("Header").attrs.update({"BoxSize": [BOX / H] * 3, "Redshift": 1.0, "Time": 0.006})
    file.create_group("Cosmology").attrs.update(h=H)
    file.create_group("Units").attrs.update({"Unit length in cgs (U_L)": 3.085678e24, "Unit mass in cgs (U_M)": 1.989e43,
                                             "Unit time in cgs (U_t)": 3.085678e18})
    file.update({"Groups/Centres": pos / H, "Groups/Velocities": vel / 10, "Groups/Masses": mass / H / 1e10})


def write_velociraptor(path: str, part: slice, file_count: int, comoving: bool) -> None:
    length_scale, mass_scale = (1e3, 1e-10) if comoving else (1e3 * A / H, 1e-10 / H)
    with h5py.File(path, "w") as file:
        file.attrs.update(Comoving_or_Physical=int(comoving), Cosmological_Sim=1, Period=BOX * length_scale, Time=A,
                          Length_unit_to_kpc=1.0, Velocity_to_kms=1.0, Mass_unit_to_solarmass=1e10)
        file.update(Num_of_files=[file_count], Num_of_groups=[len(row[part])], Total_num_of_groups=[COUNT])
        if len(row[part]):
            file.update(Mvir=mass[part] * mass_scale, hostHaloID=0 * row[part] - 1)
            for i, axis in enumerate("XYZ"):
                file.update({f"{axis}c": pos[part, i] * length_scale, f"V{axis}c": vel[part, i]})


put("velociraptor/physical.siminfo", f"Cosmological_Sim : 1 : uint32\nScaleFactor : {A} : float64\nh_val : {H} : float64\n")
write_velociraptor("velociraptor/comoving.properties", slice(None), 1, comoving=True)
for number, part in enumerate(CHUNKS):
    write_velociraptor(f"velociraptor/physical.properties.{number}", part, len(CHUNKS), comoving=False)

Path("tng").mkdir(exist_ok=True)
for number, part in enumerate(CHUNKS):
    held = len(row[part])
    with h5py.File(f"tng/fof_subhalo_tab_050.{number}.hdf5", "w") as file:
        file.create_group("Header").attrs.update(BoxSize=1e3 * BOX, HubbleParam=H, Omega0=0.3, Redshift=1.0, Time=A,
                                                 NumFiles=3, Ngroups_ThisFile=held, Ngroups_Total=COUNT)
        if held:
            file["Group/GroupPos"], file["Group/GroupVel"] = 1e3 * pos[part], A * vel[part]
            file["Group/GroupMass"] = mass[part] / 1e10
    columns = b"".join(values.astype("<f4").tobytes() for values in (mass[part] / 1e10, 1e3 * pos[part], A * vel[part]))
    put(f"quijote/fiducial/group_tab_002.{number}",
        struct.pack("<iiiQI", held, COUNT, 0, 0, 3) + bytes(8 * held) + columns + bytes(48 * held))

block("fastpm/Header", BoxSize=BOX, ScalingFactor=A, OmegaM=0.3, HubbleParam=H, UsePeculiarVelocity=1,
      UnitLength_in_cm=3.085678e24, UnitMass_in_g=1.989e43)
block("fastpm/LL-0.200", M0=10.0)
block("fastpm/LL-0.200/Position", pos.astype("f4"))
block("fastpm/LL-0.200/Velocity", vel.astype("f4"))
block("fastpm/LL-0.200/Length", (mass / 1e11).astype("i4"))
block("mesh/Field", cube.ravel().astype("f4"), BoxSize=[60.0, 50.0, 40.0], **{"ndarray.shape": cube.shape})

subhalo = [99, 1, 5e11, 3e3, 3e3, 3e3, 0, 0, 0]
put("snap.z1.000.AHF_halos", "#ID(1)\thostHalo(2)\tMvir(3)\tXc(4)\tYc(5)\tZc(6)\tVXc(7)\tVYc(8)\tVZc(9)\t\n"
    + lines(np.insert(np.c_[row + 1, 0 * row, mass, 1e3 * pos, vel], 3, subhalo, axis=0), "\t"))
put("out_1.list", "#ID Mvir X Y Z VX VY VZ T/|U| PID\n#a = 0.500000\n#Particle mass: 1e+09 Msun/h\n"
    "#Box size: 60.000000 Mpc/h\n#Units: Masses in Msun / h\n#Rockstar Version: 0.99\n"
    + lines([[99, 5e11, 3, 3, 3, 0, 0, 0, 0.5, 0], *np.c_[row, mass, pos, vel, 0 * row, 0 * row - 1]]))
groups = b"".join(struct.pack("<Q10f2i", i, mass[i], *pos[i], *vel[i], 0, 0, 0, 10, 0) for i in row)
put("pinocchio.1.0000.run.catalog.out",
    struct.pack("<8i", 8, 1, 56, 8, 4, COUNT, 4, len(groups)) + groups + struct.pack("<i", len(groups)))
