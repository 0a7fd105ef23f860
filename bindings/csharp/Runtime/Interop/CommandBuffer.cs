using System;
using System.Collections.Generic;
using static Surefoot.Interop;

namespace Surefoot
{
    /// <summary>Converts commands for one native call. It reuses its memory, so a tick allocates nothing.</summary>
    internal sealed unsafe class CommandBuffer
    {
        private readonly List<Lease<SfSettings>> leases = new();
        private SfCommand[] rawCommands = Array.Empty<SfCommand>();
        private SfSurface[] rawSurfaces = Array.Empty<SfSurface>();

        /// <summary>The signature that <c>sf_simulation_step</c> and <c>sf_tick_submit</c> share.</summary>
        internal delegate SfStatus Receiver(
            void* target, SfInput* inputs, uint inputCount, SfCommand* commands, uint commandCount);

        internal void Submit(
            Receiver receive, void* target, ReadOnlySpan<CharacterInput> inputs, ReadOnlySpan<Command> commands)
        {
            if (rawCommands.Length < commands.Length)
                (rawCommands, rawSurfaces) = (new SfCommand[2 * commands.Length], new SfSurface[2 * commands.Length]);
            fixed (CharacterInput* rawInputs = inputs)
            fixed (SfCommand* converted = rawCommands)
            fixed (SfSurface* surfaces = rawSurfaces)
            {
                try
                {
                    for (int index = 0; index < commands.Length; index++)
                        converted[index] = Convert(commands[index], &surfaces[index]);
                    Check(receive(target, (SfInput*)rawInputs, (uint)inputs.Length, converted, (uint)commands.Length));
                }
                finally
                {
                    leases.ForEach(lease => lease.Dispose());
                    leases.Clear();
                }
            }
        }

        private SfCommand Convert(in Command command, SfSurface* surface)
        {
            var raw = command.Raw;
            if (command.Settings != null)
            {
                leases.Add(command.Settings.Lease());
                raw.settings = leases[^1];
            }
            if (command.Surface != null)
            {
                *surface = command.Surface.Raw;
                raw.surface = surface;
            }
            return raw;
        }
    }
}
