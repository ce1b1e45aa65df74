package org.cosmicrim.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cosmicrim.BadInputException;

/** Names the formats that users have and CosmicRIM does not read, so that such a file is not reported as damaged. */
final class UnsupportedFormats {
    /** {@code signature} is a regular expression for the first bytes, decoded as ISO 8859-1. */
    private record KnownFormat(Pattern signature, String name, String conversion) {
        KnownFormat(String signature, String name, String conversion) {
            this(Pattern.compile(signature), name, conversion);
        }
    }

    private static final String SAVE_TABLE = "save the table as CSV, FITS, HDF5 or .npy";
    private static final String DECOMPRESS = "decompress it, or compress it with gzip and end its name in .gz";

    private static final List<KnownFormat> FORMATS = List.of(
            new KnownFormat(
                    "#ASDF ",
                    "an ASDF file, as Abacus writes",
                    "load it with abacusutils' CompaSOHaloCatalog(PATH, fields=['x_L2com', 'v_L2com', 'N']), or with asdf.open, and save the table with .halos.write('halos.fits')"),
            new KnownFormat(
                    "PAR1",
                    "a Parquet file",
                    "convert it with pandas.read_parquet(IN).to_hdf('halos.h5', key='halos'), or with .to_csv"),
            new KnownFormat(
                    "ARROW1|FEA1",
                    "an Arrow or Feather file",
                    "convert it with pandas.read_feather(IN).to_hdf('halos.h5', key='halos'), or with .to_csv"),
            new KnownFormat(
                    "\\x80[\\x02-\\x05]",
                    "a Python pickle, which can run code",
                    "load it in Python, and " + SAVE_TABLE),
            new KnownFormat("PK\\x03\\x04", "a spreadsheet or a zip archive", "unpack it, or " + SAVE_TABLE),
            new KnownFormat("\\xd0\\xcf\\x11\\xe0", "an Excel workbook", "save the sheet as CSV"),
            new KnownFormat("SQLite format 3", "an SQLite database", "export the table with 'sqlite3 -header -csv'"),
            new KnownFormat(
                    "CDF[\\x01\\x02\\x05]",
                    "a classic netCDF file",
                    "convert it to HDF5 with 'nccopy -k nc4 IN OUT.h5'"),
            new KnownFormat(
                    "MATLAB 5", "a MATLAB file", "load it with scipy.io.loadmat, and save the arrays with numpy.savez"),
            new KnownFormat("root\\x00", "a ROOT file", "load it with uproot, and " + SAVE_TABLE),
            new KnownFormat(
                    "\\s*<(\\?xml|VOTABLE)",
                    "an XML file, such as a VOTable",
                    "convert it with astropy's Table.read(IN).write('halos.fits')"),
            new KnownFormat(
                    "\\s*(\\[\\s*)?\\{\\s*\"",
                    "a JSON file",
                    "convert it with pandas.read_json(IN).to_csv('halos.csv')"),
            new KnownFormat(
                    "\\xd0\\xd0\\xc0\\xc0\\xce\\xda\\xde\\xfa",
                    "a Rockstar binary file",
                    "give the out_N.list or halos_N.M.ascii files of the same run"),
            new KnownFormat(
                    "\\x00\\x01\\x00\\x00|\\x08\\x00\\x00\\x00HEAD",
                    "a Gadget binary snapshot",
                    "load it with pynbody or yt and " + SAVE_TABLE + ", or run Gadget with SnapFormat 3"),
            new KnownFormat("BZh\\d1AY", "a bzip2 file", DECOMPRESS),
            new KnownFormat("\\xfd7zXZ", "an xz file", DECOMPRESS),
            new KnownFormat("\\x28\\xb5\\x2f\\xfd", "a Zstandard file", DECOMPRESS),
            new KnownFormat("(?s).{257}ustar", "a tar archive", "unpack it"));

    private UnsupportedFormats() {}

    /** Throws if {@code start}, the first bytes of {@code file}, belongs to one of the formats. */
    static void refuseIfKnown(Path file, String start) {
        for (KnownFormat format : FORMATS) {
            if (format.signature().matcher(start).lookingAt()) {
                throw createError(format.name(), format.conversion());
            }
        }
        Matcher velociraptor = VelociraptorFiles.NAME.matcher(file.toString());
        if (velociraptor.matches() && Files.exists(file.getFileSystem().getPath(velociraptor.group(1) + ".units"))) {
            throw createError("VELOCIraptor's text or binary output", "run it with Binary_output=2, which writes HDF5");
        }
    }

    private static BadInputException createError(String formatName, String conversion) {
        return new BadInputException("this is " + formatName + ", which CosmicRIM does not read; " + conversion);
    }
}
