using System;

namespace Conatus
{
    /// <summary>One method both saves and restores, so the two cannot disagree.</summary>
    public delegate void ArchiveBody(Archive state);

    /// <summary>Each Field saves its argument, or else puts there what was saved.</summary>
    public readonly ref struct Archive
    {
        private readonly IntPtr archive;

        internal Archive(IntPtr archive) => this.archive = archive;

        public bool IsRestoring => Native.conatus_archive_is_restoring(archive) == 1;

        public void Field(ref double number) => Check(Native.conatus_archive_number(archive, ref number));

        public unsafe void Field(ref byte[] bytes)
        {
            fixed (byte* first = bytes)
            {
                var data = (IntPtr)first;
                var size = (nuint)bytes.Length;
                Check(Native.conatus_archive_bytes(archive, ref data, ref size));
                if (IsRestoring) bytes = new ReadOnlySpan<byte>((void*)data, checked((int)size)).ToArray();
            }
        }

        public void Field(ref Completion? completion)
        {
            IntPtr done = completion?.Handle ?? IntPtr.Zero;
            Check(Native.conatus_archive_completion(archive, ref done));
            if (IsRestoring) completion = done == IntPtr.Zero ? null : new Completion(done);
        }

        // The system has kept the cause, and gives that.
        private static void Check(int result)
        {
            if (result < 0) throw new OperationCanceledException();
        }
    }
}
