using System;

namespace Conatus
{
    /// <summary>Asks the host to walk the actor through these points, or with none to stop it.</summary>
    public delegate void Mover(string actor, ReadOnlySpan<Point> route);

    /// <summary>The semantic layer of a project with a world file, for a host that owns movement and the objects.</summary>
    public sealed class Scene
    {
        private readonly AgentSystem system;

        internal Scene(AgentSystem system) => this.system = system;

        /// <summary>Before loading or restoring. It reports with <see cref="Move"/> and <see cref="EndWalk"/>.</summary>
        public void SetMover(Mover mover) =>
            system.Check(Native.conatus_scene_set_mover(system.Handle, Callbacks.Move, system.Register(mover)));
        public void Move(string actor, Point to) => system.Check(Native.conatus_scene_move(system.Handle, actor, to.X, to.Y));
        public void EndWalk(string actor, bool hasArrived = true) =>
            system.Check(Native.conatus_scene_end_walk(system.Handle, actor, hasArrived ? 1 : 0));

        public Point Position(string name)
        {
            system.Check(Native.conatus_scene_position(system.Handle, name, out Point position));
            return position;
        }

        public void AddObject(string name, string className, Point at) =>
            system.Check(Native.conatus_scene_add_object(system.Handle, name, className, at.X, at.Y));
        public void MoveObject(string name, Point to) =>
            system.Check(Native.conatus_scene_move_object(system.Handle, name, to.X, to.Y));
        public void RemoveObject(string name) => system.Check(Native.conatus_scene_remove_object(system.Handle, name));
        public void SetProperty(string name, string key, Term value) =>
            system.Check(Native.conatus_scene_set_property(system.Handle, name, key, system.Make(value)));
        public Term PostJob(string kind, params Term[] options) =>
            Term.Read(system.Check(Native.conatus_scene_post_job(system.Handle, kind, system.Make(Term.List(options)))));
        public void CancelJob(Term job) => system.Check(Native.conatus_scene_cancel_job(system.Handle, system.Make(job)));
    }
}
