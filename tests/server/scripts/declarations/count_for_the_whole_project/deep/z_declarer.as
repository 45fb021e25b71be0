#if CLIENT
namespace Hidden
{
///@ Property Game Server Sky Weather Mutable
///@ Enum Sky Clear
///@ Enum Sky Rain
}
#endif
